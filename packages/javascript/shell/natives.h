// What Node's library needs of C. None of it is made until a program first uses that library.
#ifndef GG_NATIVES_H
#define GG_NATIVES_H

#include "quickjs.h"

// The engine pads argv with undefined, up to the function's declared length.
#define NATIVE(name) static JSValue name(JSContext *ctx, JSValueConst, int, [[maybe_unused]] JSValueConst *argv)
#define ADD_NATIVES(to, list) JS_SetPropertyFunctionList(ctx, to, list, sizeof(list) / sizeof *(list))

// Each adds its functions to an object.
void archive_natives(JSContext *ctx, JSValueConst to);
void byte_natives(JSContext *ctx, JSValueConst to);
void compression_natives(JSContext *ctx, JSValueConst to);
void file_natives(JSContext *ctx, JSValueConst to);
void hash_natives(JSContext *ctx, JSValueConst to);
void value_natives(JSContext *ctx, JSValueConst to);

// For arguments that the library has checked.
static inline int32_t as_int(JSContext *ctx, JSValueConst value) {
  int32_t number = 0;
  JS_ToInt32(ctx, &number, value);
  return number;
}

static inline double as_double(JSContext *ctx, JSValueConst value) {
  double number = 0;
  JS_ToFloat64(ctx, &number, value);
  return number;
}

#endif
