// Null checks that the sanitizer cannot make, because a null pointer is harmless here when the size is 0.
#include <cstddef>

#include "report.hpp"

extern "C" {

void *__real_memcpy(void *, const void *, size_t);
void *__wrap_memcpy(void *to, const void *from, size_t size) {
  if (size && (!to || !from)) gg_shell::stop({.event = "null", .text = "memcpy"});
  return __real_memcpy(to, from, size);
}

void *__real_memmove(void *, const void *, size_t);
void *__wrap_memmove(void *to, const void *from, size_t size) {
  if (size && (!to || !from)) gg_shell::stop({.event = "null", .text = "memmove"});
  return __real_memmove(to, from, size);
}

void *__real_memset(void *, int, size_t);
void *__wrap_memset(void *to, int byte, size_t size) {
  if (size && !to) gg_shell::stop({.event = "null", .text = "memset"});
  return __real_memset(to, byte, size);
}
}
