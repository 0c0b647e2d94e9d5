// The guest's exports. The build calls gg_initialize and keeps the memory that it leaves, so a turn starts from there.
#include <stdio.h>
#include <stdlib.h>

#include "guest.h"
#include "icu.h"
#include "memory.h"
#include "modules.h"
#include "stops.h"

enum {
  // Of the stack in linear memory. A call takes up to 3.4 times as much of wasm.MaxStack, which the guest cannot
  // measure, and this one must run out first.
  STACK_LIMIT = 1 << 20,
  // A collection writes to every object, and so copies every page of the snapshot. A small program never needs one.
  BYTES_BEFORE_FIRST_COLLECTION = 8 << 20,
};

void __wasm_call_ctors(void);

static JSContext *ctx;
static JSValue runtime;

// Hash seeds are fixed, so that every build makes the same snapshot. Math.random has a seed of its own.
// The hash multiplies by its seed, so zeros would put all of a Map's numbers in a few buckets.
static int fixed_seed(void *, uint8_t *bytes, size_t length) {
  for (size_t i = 0; i < length; i++) bytes[i] = (uint8_t)(i * 167 + 13);
  return 0;
}

// All that JS_NewContext adds, less `performance`, which would read the clock.
static void add_intrinsics(void) {
  JS_AddIntrinsicBaseObjects(ctx);
  JS_AddIntrinsicDate(ctx);
  JS_AddIntrinsicEval(ctx);
  JS_AddIntrinsicRegExp(ctx);
  JS_AddIntrinsicJSON(ctx);
  JS_AddIntrinsicProxy(ctx);
  JS_AddIntrinsicMapSet(ctx);
  JS_AddIntrinsicTypedArrays(ctx);
  JS_AddIntrinsicPromise(ctx);
  JS_AddIntrinsicWeakRef(ctx);
  JS_AddIntrinsicAToB(ctx);
}

static JSValue checked(JSValue value) {
  if (!JS_IsException(value)) return value;
  (void)fprintf(stderr, "%s\n", JS_ToCString(ctx, JS_GetException(ctx)));
  abort();
}

[[clang::export_name("gg_initialize")]] void gg_initialize(void) {
  __wasm_call_ctors();
  JSRuntime *engine = JS_NewRuntime3(
      &(JSRuntimeOptions){.version = JS_RUNTIME_OPTIONS_VERSION, .malloc_functions = &engine_allocator, .random_bytes = fixed_seed});
  JS_SetMaxStackSize(engine, STACK_LIMIT);
  ctx = JS_NewContextRaw(engine);
  add_intrinsics();
  host_module(ctx);
  engine_module(ctx);
  icu_module(ctx);
  runtime = checked(modules_load_built_ins(ctx, JS_HIDDEN_PREFIX "/runtime/main.js"));
  JS_RunGC(engine);
  JS_SetGCThreshold(engine, BYTES_BEFORE_FIRST_COLLECTION);
}

// Each instance is called once, so neither export frees anything.

void exports_guest_run(guest_string_t *program, guest_list_code_module_t *modules) {
  stops_watch(ctx);
  modules_open(ctx, modules);
  JSValue code = JS_NewObjectProto(ctx, JS_NULL);
  for (const guest_code_module_t *module = modules->ptr; module < modules->ptr + modules->len; module++) {
    JSAtom key = JS_NewAtomLen(ctx, (const char *)module->name.ptr, module->name.len);
    JS_SetProperty(ctx, code, key, JS_NewStringLen(ctx, (const char *)module->source.ptr, module->source.len));
  }
  JSValue arguments[] = {JS_NewStringLen(ctx, (const char *)program->ptr, program->len), code};
  checked(JS_Call(ctx, JS_GetPropertyStr(ctx, runtime, "run"), JS_UNDEFINED, 2, arguments));
}
