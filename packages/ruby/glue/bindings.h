// What the generated bindings are made of.
#pragma once

#include "ruby.h"

struct binding {
  const char *name;
  VALUE (*method)(VALUE self, VALUE arguments);
};

// It ends with an empty one.
extern const struct binding bindings[];

#define LOAD(type, offset) (*(const type *)(frame + (offset)))

static inline double as_double(uint64_t bits) { return __builtin_bit_cast(double, bits); }

// Returns the bytes of the arguments, or null if the call has been made already.
const uint8_t *begin_call(VALUE arguments);
VALUE end_call(const uint8_t *result, long size);
