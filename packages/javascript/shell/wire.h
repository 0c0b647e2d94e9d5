// The host's functions and their types, as tables that the generator writes from wit-bindgen's header.
#ifndef GG_WIRE_H
#define GG_WIRE_H

#include <stddef.h>

#include "quickjs.h"

enum wire_kind {
  WIRE_BOOL,
  WIRE_UNSIGNED,
  WIRE_SIGNED,
  WIRE_FLOAT,
  WIRE_STRING,
  WIRE_ENUM,
  // One member, the element.
  WIRE_LIST,
  // One member, the value.
  WIRE_OPTION,
  WIRE_RECORD,
  // A member for each case. A result is a variant of ok and err.
  WIRE_VARIANT,
};

struct wire_member {
  const char *name;
  size_t offset;
  // NULL for a case that carries nothing.
  const struct wire_type *type;
};

struct wire_type {
  enum wire_kind kind;
  size_t size;
  const struct wire_member *members;
  size_t count;
};

// A function's arguments and its result lie in one struct, its frame.
struct wire_function {
  const char *interface, *name;
  void (*call)(void *frame);
  // A record of the arguments, with the size of the whole frame.
  const struct wire_type *frame;
  struct wire_member result;
};

// Each ends with an entry whose first field is NULL.
extern const struct wire_function wire_functions[];
extern const char *const wire_interfaces[];

// Fills zeroed memory from a value. On a mismatch it throws a TypeError that holds name, and returns false.
bool wire_lower(JSContext *ctx, const struct wire_type *type, const char *name, JSValueConst value, void *to);
JSValue wire_lift(JSContext *ctx, const struct wire_type *type, const void *from);
// Frees what the memory points to.
void wire_release(const struct wire_type *type, void *at);

#endif
