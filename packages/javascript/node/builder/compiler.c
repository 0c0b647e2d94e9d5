// The guest's engine as a compiler, for pack.mts. Bytecode is only good for the very engine that wrote it.
#include <stdlib.h>

#include "quickjs.h"

enum { STACK_LIMIT = 1 << 20 };

static size_t size;

[[clang::export_name("allocate")]] void *allocate(size_t length) { return calloc(length + 1, 1); }

// The length of what compile last returned, or 0 if that was the text of an error.
[[clang::export_name("size")]] size_t last_size(void) { return size; }

// With no file name in it, a function's frames are left out of every stack.
[[clang::export_name("compile")]] const void *compile(const char *source, size_t length) {
  static JSContext *ctx;
  if (!ctx) {
    JSRuntime *engine = JS_NewRuntime();
    JS_SetMaxStackSize(engine, STACK_LIMIT);
    ctx = JS_NewContext(engine);
  }
  size = 0;
  JSValue code = JS_Eval(ctx, source, length, JS_HIDDEN_PREFIX, JS_EVAL_FLAG_STRICT | JS_EVAL_FLAG_COMPILE_ONLY);
  if (JS_IsException(code)) return JS_ToCString(ctx, JS_GetException(ctx));
  return JS_WriteObject(ctx, &size, code, JS_WRITE_OBJ_BYTECODE | JS_WRITE_OBJ_STRIP_SOURCE | JS_WRITE_OBJ_STRIP_DEBUG);
}
