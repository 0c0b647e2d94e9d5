// What Buffer does to many bytes at once. Bytes are always a Uint8Array.
#include <stdlib.h>
#include <string.h>

#include "memory.h"
#include "natives.h"

// decodeLatin1(bytes, mask) makes a character of the bits that the mask leaves of each byte.
NATIVE(decode_latin1) {
  size_t length, used = 0;
  const uint8_t *bytes = JS_GetUint8Array(ctx, &length, argv[0]);
  if (!bytes) return JS_EXCEPTION;
  const int mask = as_int(ctx, argv[1]);
  uint8_t *utf8 = allocate(length, 2);
  for (size_t i = 0; i < length; i++) {
    const uint8_t code = bytes[i] & mask;
    if (code >= 0x80) utf8[used++] = 0xC0 | code >> 6;
    utf8[used++] = code >= 0x80 ? code & 0xBF : code;
  }
  JSValue text = JS_NewStringLen(ctx, (const char *)utf8, used);
  free(utf8);
  return text;
}

NATIVE(decode_utf16) {
  size_t length;
  const uint8_t *bytes = JS_GetUint8Array(ctx, &length, argv[0]);
  if (!bytes) return JS_EXCEPTION;
  uint16_t *aligned = memcpy(allocate(length, 1), bytes, length);
  JSValue text = JS_NewStringUTF16(ctx, aligned, length / 2);
  free(aligned);
  return text;
}

// encodeUnits(text, width) keeps the low one or two bytes of each code unit.
NATIVE(encode_units) {
  size_t length;
  const uint16_t *units = JS_ToCStringLenUTF16(ctx, &length, argv[0]);
  if (!units) return JS_EXCEPTION;
  const size_t width = as_int(ctx, argv[1]);
  uint8_t *bytes = allocate(length, width);
  for (size_t i = 0; i < length; i++) {
    bytes[i * width] = (uint8_t)units[i];
    if (width == 2) bytes[i * width + 1] = units[i] >> 8;
  }
  JS_FreeCStringUTF16(ctx, units);
  JSValue copy = JS_NewUint8ArrayCopy(ctx, bytes, length * width);
  free(bytes);
  return copy;
}

NATIVE(is_ascii) {
  size_t length, i = 0;
  const uint8_t *bytes = JS_GetUint8Array(ctx, &length, argv[0]);
  if (!bytes) return JS_EXCEPTION;
  while (i < length && bytes[i] < 0x80) i++;
  return JS_NewBool(ctx, i == length);
}

NATIVE(compare) {
  size_t a_length, b_length;
  const uint8_t *a = JS_GetUint8Array(ctx, &a_length, argv[0]), *b = JS_GetUint8Array(ctx, &b_length, argv[1]);
  if (!a || !b) return JS_EXCEPTION;
  const int order = memcmp(a, b, a_length < b_length ? a_length : b_length);
  return JS_NewInt32(ctx, order ? (order > 0) - (order < 0) : (a_length > b_length) - (a_length < b_length));
}

// find(bytes, wanted, from, step) returns the first match at `from`, `from + step` and so on, or -1. `wanted` is not empty.
NATIVE(find) {
  size_t length, wanted_length;
  const uint8_t *bytes = JS_GetUint8Array(ctx, &length, argv[0]), *wanted = JS_GetUint8Array(ctx, &wanted_length, argv[1]);
  if (!bytes || !wanted) return JS_EXCEPTION;
  const int32_t step = as_int(ctx, argv[3]);
  for (int32_t at = as_int(ctx, argv[2]); at >= 0 && at + wanted_length <= length; at += step) {
    if (bytes[at] == *wanted && memcmp(bytes + at, wanted, wanted_length) == 0) return JS_NewInt32(ctx, at);
  }
  return JS_NewInt32(ctx, -1);
}

static const JSCFunctionListEntry natives[] = {
    JS_CFUNC_DEF("compare", 2, compare),
    JS_CFUNC_DEF("decodeLatin1", 2, decode_latin1),
    JS_CFUNC_DEF("decodeUtf16", 1, decode_utf16),
    JS_CFUNC_DEF("encodeUnits", 2, encode_units),
    JS_CFUNC_DEF("find", 4, find),
    JS_CFUNC_DEF("isAscii", 1, is_ascii),
};

void byte_natives(JSContext *ctx, JSValueConst to) { ADD_NATIVES(to, natives); }
