// The methods through which Ruby calls the host, and reads what that put in memory.
#include <stdlib.h>

#include "bindings.h"

// given is a chain of the blocks that hold the latest result. Each starts with the address of the one before.
enum { HEADER = 8 };
static void *given;
static bool calling;

static VALUE release(VALUE) {
  while (given) {
    void *block = given;
    given = *(void **)block;
    free(block);
  }
  return RUBY_NIL;
}

const uint8_t *begin_call(VALUE arguments) {
  if (is_reentered()) return nullptr;
  calling = true;
  return (const uint8_t *)rb_string_value_ptr(&arguments);
}

VALUE end_call(const uint8_t *result, long size) {
  calling = false;
  return rb_str_new(result, size);
}

// What is allocated outside a call lasts: the program's source, the WASI adapter's own memory, and listings, which their reader frees.
EXPORT("cabi_realloc") void *reallocate(void *old, size_t, size_t align, size_t size) {
  if (!size) return (void *)align;
  char *block = calling ? malloc(HEADER + size) : realloc(old, size);
  if (!block) __builtin_trap();
  if (!calling) return block;
  *(void **)block = given;
  given = block;
  return block + HEADER;
}

struct span {
  const char *start;
  long length;
};

static long from_fixnum(VALUE number) { return (long)number >> 1; }

static struct span span_in(VALUE bytes, VALUE offset) {
  return is_reentered() ? (struct span){} : *(const struct span *)(rb_string_value_ptr(&bytes) + from_fixnum(offset));
}

static VALUE text(VALUE, VALUE bytes, VALUE offset) {
  const struct span span = span_in(bytes, offset);
  return rb_utf8_str_new(span.start, span.length);
}

static VALUE items(VALUE, VALUE bytes, VALUE offset, VALUE size) {
  const struct span span = span_in(bytes, offset);
  return rb_str_new(span.start, span.length * from_fixnum(size));
}

static VALUE address(VALUE, VALUE string) {
  static uintptr_t found;
  if (!is_reentered()) found = (uintptr_t)rb_string_value_ptr(&string);
  return found < 1U << 30 ? found << 1 | 1 : rb_uint2big(found);
}

void define_bindings(VALUE host) {
  for (const struct binding *each = bindings; each->name; each++) rb_define_singleton_method(host, each->name, (void *)each->method, 1);
  rb_define_singleton_method(host, "release", (void *)release, 0);
  rb_define_singleton_method(host, "text", (void *)text, 2);
  rb_define_singleton_method(host, "items", (void *)items, 3);
  rb_define_singleton_method(host, "address", (void *)address, 1);
}
