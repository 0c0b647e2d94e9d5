// The bytecode of Node's library, which the builder packs as a name, a zero, a 32-bit size and the bytes, for each module.
#include <string.h>

#include "natives.h"

// It ends with an empty name.
extern const unsigned char library_archive[];

// compiled(name) returns the function that wraps a module, or undefined.
NATIVE(compiled) {
  const char *wanted = JS_ToCString(ctx, argv[0]);
  if (!wanted) return JS_EXCEPTION;
  JSValue function = JS_UNDEFINED;
  for (const char *name = (const char *)library_archive; *name;) {
    uint32_t size;
    const char *code = name + strlen(name) + 1 + sizeof size;
    memcpy(&size, code - sizeof size, sizeof size);
    if (strcmp(name, wanted) == 0) {
      function = JS_ReadObject(ctx, (const uint8_t *)code, size, JS_READ_OBJ_BYTECODE);
      if (!JS_IsException(function)) function = JS_EvalFunction(ctx, function);
      break;
    }
    name = code + size;
  }
  JS_FreeCString(ctx, wanted);
  return function;
}

static const JSCFunctionListEntry natives[] = {JS_CFUNC_DEF("compiled", 1, compiled)};

void archive_natives(JSContext *ctx, JSValueConst to) { ADD_NATIVES(to, natives); }
