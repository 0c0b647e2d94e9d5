// What numpy and pandas call, and the libraries in componentize-py lack.

#include <stddef.h>
#include <stdlib.h>

// The flags that code raises by name. The processor's own arithmetic raises none.
static int flags;

int gg_raise_flags(int raised) {
  flags |= raised;
  return 0;
}

int gg_clear_flags(int cleared) {
  flags &= ~cleared;
  return 0;
}

int gg_test_flags(int tested) { return flags & tested; }

int PyGILState_Ensure(void);
void *PySys_GetObject(const char *name);
void *PyObject_CallFunction(void *callable, const char *format, ...);
void PyErr_Clear(void);

struct type_info {
  const void *methods;
  const char *name;
};

struct exception_methods {
  void (*destructors[2])(void *);
  const char *(*what)(const void *);
};

// No more than one is ever thrown.
void *__cxa_allocate_exception(size_t size) {
  static max_align_t room[16];
  if (size > sizeof room) {
    abort();
  }
  return room;
}

// That libc++ cannot unwind, so a throw ends the program, by way of gg_shell/arrays.py. All that is thrown is a
// std::exception.
void __cxa_throw(const struct exception_methods **thrown, const struct type_info *type, void (*destroy)(void *)) {
  (void)destroy;
  PyGILState_Ensure();
  PyErr_Clear();
  PyObject_CallFunction(PySys_GetObject("_gg_throw"), "ss", type->name, (*thrown)->what((const void *)thrown));
  abort();
}
