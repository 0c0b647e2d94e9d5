// gg-internal:host, with an object for each WIT interface.
#include <stdlib.h>
#include <string.h>

#include "memory.h"
#include "modules.h"
#include "wire.h"

// The engine pads argv with undefined, up to the function's declared length.
static JSValue call(JSContext *ctx, JSValueConst, int, JSValueConst *argv, int index) {
  const struct wire_function *function = &wire_functions[index];
  char *frame = allocate(function->frame->size, 1);
  bool lowered = true;
  for (size_t i = 0; lowered && i < function->frame->count; i++) {
    const struct wire_member *parameter = &function->frame->members[i];
    lowered = wire_lower(ctx, parameter->type, parameter->name, argv[i], frame + parameter->offset);
  }
  if (lowered) function->call(frame);
  wire_release(function->frame, frame);

  JSValue result = lowered ? JS_UNDEFINED : JS_EXCEPTION;
  if (lowered && function->result.type) {
    result = wire_lift(ctx, function->result.type, frame + function->result.offset);
    wire_release(function->result.type, frame + function->result.offset);
  }
  free(frame);
  return result;
}

static int fill(JSContext *ctx, JSModuleDef *module) {
  for (const char *const *interface = wire_interfaces; *interface; interface++) {
    JSValue object = JS_NewObject(ctx);
    for (int i = 0; wire_functions[i].interface; i++) {
      const struct wire_function *function = &wire_functions[i];
      if (strcmp(function->interface, *interface) != 0) continue;
      int length = (int)function->frame->count;
      JS_SetPropertyStr(ctx, object, function->name, JS_NewCFunctionMagic(ctx, call, function->name, length, JS_CFUNC_generic_magic, i));
    }
    JS_SetModuleExport(ctx, module, *interface, object);
  }
  return 0;
}

void host_module(JSContext *ctx) {
  JSModuleDef *module = JS_NewCModule(ctx, JS_HIDDEN_PREFIX "host", fill);
  for (const char *const *interface = wire_interfaces; *interface; interface++) JS_AddModuleExport(ctx, module, *interface);
}
