#include "text.h"

#include <string.h>

#include "memory.h"

char *text_encode(JSContext *ctx, JSValueConst string, size_t *length) {
  static char empty[1];
  static const uint8_t replacement[] = {0xEF, 0xBF, 0xBD};
  const char *bytes = JS_ToCStringLen(ctx, length, string);
  if (!bytes) return NULL;
  char *copy = *length ? memcpy(allocate(*length, 1), bytes, *length) : empty;
  JS_FreeCString(ctx, bytes);
  // The engine spells a lone surrogate as three bytes from ED A0 up, which would trap on their way to the host.
  for (char *at = copy; (at = memchr(at, 0xED, copy + *length - at)); at += sizeof replacement) {
    if ((uint8_t)at[1] >= 0xA0) memcpy(at, replacement, sizeof replacement);
  }
  return copy;
}
