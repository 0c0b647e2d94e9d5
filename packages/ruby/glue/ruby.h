// What the glue uses of the Ruby that it is merged with. The builder finds each function by its name.
//
// Ruby's own code can leave a call and come back into it, to scan the stack, to jump or to change fibers. The glue's cannot. So it calls
// a function that may allocate an object or raise only as its last act, and when it is entered again does nothing but repeat that call.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define EXPORT(name) [[clang::export_name(name)]]
#define WRAP(type, name, ...)                                                                                                              \
  type __real_##name(__VA_ARGS__);                                                                                                         \
  EXPORT("__wrap_" #name) type wrap_##name(__VA_ARGS__)

typedef uintptr_t VALUE;
enum { RUBY_FALSE = 0, RUBY_NIL = 2, RUBY_TRUE = 6 };

VALUE rb_str_new(const void *bytes, long length);
VALUE rb_utf8_str_new(const void *bytes, long length);
VALUE rb_uint2big(uintptr_t number);
VALUE rb_define_module(const char *name);
void rb_define_singleton_method(VALUE object, const char *name, const void *function, int arguments);
char *rb_string_value_ptr(VALUE *string);
VALUE rb_gc_disable_no_rest(void);
VALUE rb_gc_enable(void);
int *rb_errno_ptr(void);
uintptr_t rb_wasm_get_stack_pointer(void);
void rb_wasm_set_stack_pointer(uintptr_t pointer);

int asyncify_get_state(void);
static inline bool is_reentered(void) { return asyncify_get_state() != 0; }

// Ruby's stack lies in the first 16 MiB of memory, and is kept to the top of that. The glue has the first MiB, and unwind.c the next four.
enum { MIB = 1 << 20, SCRATCH_START = MIB, SCRATCH_END = 5 * MIB, STACK_TOP = 16 * MIB };

// What the glue's files give each other.

// There is no host to ask while the snapshot is made.
extern bool hosted;
// Runs some Ruby, which must not raise.
void evaluate(const char *source);
[[noreturn]] void stop_for_memory(void);
void keep_reserve(void);
void embed_files(void);
void mount_files(void);
bool has_files_open_to_write(void);
void define_bindings(VALUE host);
