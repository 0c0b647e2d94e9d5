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

bool text_is_utf8(const uint8_t *bytes, size_t length) {
  static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
  for (const uint8_t *end = bytes + length; bytes < end;) {
    const uint8_t lead = *bytes++;
    if (lead < 0x80) continue;
    const int rest = (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    if (rest == 0 || lead > 0xF4 || end - bytes < rest) return false;
    uint32_t code = lead & (0x3F >> rest);
    for (int i = 0; i < rest; i++) {
      if ((*bytes & 0xC0) != 0x80) return false;
      code = code << 6 | (*bytes++ & 0x3F);
    }
    if (code < least[rest] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return false;
  }
  return true;
}
