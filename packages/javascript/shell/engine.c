// gg-internal:engine: what the runtime's JavaScript needs from the engine and from WASI.
#include <stdlib.h>
#include <time.h>
#include <wasi/api.h>

#include "modules.h"
#include "natives.h"
#include "stack.h"
#include "text.h"

static JSValue rejection_listener;

// Only an Error carries a stack, so the last other value to be thrown or rejected is kept with its own.
static JSValue thrown;
static struct stack thrown_stack;

static void note_throw(JSContext *ctx, JSValueConst value) {
  if (JS_IsError(value)) return;
  JS_FreeValue(ctx, thrown);
  thrown = JS_DupValue(ctx, value);
  stack_capture(ctx, &thrown_stack);
}

static void note_rejection(JSContext *ctx, JSValueConst promise, JSValueConst reason, bool handled, void *) {
  if (!handled && !JS_IsSameValue(ctx, reason, thrown)) note_throw(ctx, reason);
  JSValueConst arguments[] = {promise, reason, JS_NewBool(ctx, handled)};
  JSValue result = JS_Call(ctx, rejection_listener, JS_UNDEFINED, 3, arguments);
  JS_FreeValue(ctx, JS_IsException(result) ? JS_GetException(ctx) : result);
}

NATIVE(on_rejection) {
  rejection_listener = JS_DupValue(ctx, argv[0]);
  thrown = JS_NewObject(ctx);
  JS_SetHostPromiseRejectionTracker(JS_GetRuntime(ctx), note_rejection, NULL);
  JS_SetThrowHook(ctx, note_throw);
  return JS_UNDEFINED;
}

NATIVE(thrown_at) { return JS_NewString(ctx, JS_IsSameValue(ctx, argv[0], thrown) ? stack_text(&thrown_stack) : ""); }

NATIVE(current_stack) {
  static struct stack stack;
  stack_capture(ctx, &stack);
  return JS_NewString(ctx, stack_text(&stack));
}

NATIVE(last_top_level_await) {
  static struct stack stack;
  stack.count = JS_GetLastTopLevelAwait(ctx, stack.frames);
  return JS_NewString(ctx, stack_text(&stack));
}

// evaluate(file, source) returns the promise of the module's completion.
NATIVE(evaluate) {
  const char *file = JS_ToCString(ctx, argv[0]);
  guest_string_t source;
  source.ptr = (uint8_t *)JS_ToCStringLen(ctx, &source.len, argv[1]);
  JSValue module = modules_compile(ctx, file, &source);
  JS_FreeCString(ctx, (const char *)source.ptr);
  JS_FreeCString(ctx, file);
  return JS_IsException(module) ? module : JS_EvalFunction(ctx, module);
}

NATIVE(run_jobs) {
  JSContext *job;
  int status;
  while ((status = JS_ExecutePendingJob(JS_GetRuntime(ctx), &job)) > 0) {
  }
  return status < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}

NATIVE(promise_state) {
  JSPromiseStateEnum state = JS_PromiseState(ctx, argv[0]);
  return JS_NewString(ctx, state == JS_PROMISE_FULFILLED ? "fulfilled" : state == JS_PROMISE_REJECTED ? "rejected" : "pending");
}

NATIVE(promise_result) { return JS_PromiseResult(ctx, argv[0]); }

// In milliseconds.
NATIVE(now) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return JS_NewFloat64(ctx, (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6);
}

NATIVE(sleep_for) {
  double milliseconds;
  if (JS_ToFloat64(ctx, &milliseconds, argv[0])) return JS_EXCEPTION;
  int64_t nanoseconds = (int64_t)(milliseconds * 1e6);
  nanosleep(&(struct timespec){nanoseconds / 1000000000, (long)(nanoseconds % 1000000000)}, NULL);
  return JS_UNDEFINED;
}

NATIVE(fill_random) {
  size_t length;
  uint8_t *bytes = JS_GetUint8Array(ctx, &length, argv[0]);
  if (!bytes) return JS_EXCEPTION;
  return __wasi_random_get(bytes, length) ? JS_ThrowInternalError(ctx, "no source of randomness") : JS_UNDEFINED;
}

NATIVE(encode_utf8) {
  size_t length;
  char *text = text_encode(ctx, argv[0], &length);
  if (!text) return JS_EXCEPTION;
  JSValue bytes = JS_NewUint8ArrayCopy(ctx, (const uint8_t *)text, length);
  if (length) free(text);
  return bytes;
}

// For well-formed bytes only.
NATIVE(decode_utf8) {
  size_t length;
  const uint8_t *bytes = JS_GetUint8Array(ctx, &length, argv[0]);
  return bytes ? JS_NewStringLen(ctx, (const char *)bytes, length) : JS_EXCEPTION;
}

NATIVE(is_utf8) {
  size_t length;
  const uint8_t *bytes = JS_GetUint8Array(ctx, &length, argv[0]);
  return bytes ? JS_NewBool(ctx, text_is_utf8(bytes, length)) : JS_EXCEPTION;
}

NATIVE(library_natives) {
  JSValue all = JS_NewObject(ctx);
  archive_natives(ctx, all);
  byte_natives(ctx, all);
  compression_natives(ctx, all);
  file_natives(ctx, all);
  hash_natives(ctx, all);
  value_natives(ctx, all);
  return all;
}

NATIVE(on_import) {
  modules_ask(JS_DupValue(ctx, argv[0]));
  return JS_UNDEFINED;
}

static const JSCFunctionListEntry natives[] = {
    JS_CFUNC_DEF("currentStack", 0, current_stack),
    JS_CFUNC_DEF("decodeUtf8", 1, decode_utf8),
    JS_CFUNC_DEF("encodeUtf8", 1, encode_utf8),
    JS_CFUNC_DEF("evaluate", 2, evaluate),
    JS_CFUNC_DEF("fillRandom", 1, fill_random),
    JS_CFUNC_DEF("isUtf8", 1, is_utf8),
    JS_CFUNC_DEF("lastTopLevelAwait", 0, last_top_level_await),
    JS_CFUNC_DEF("libraryNatives", 0, library_natives),
    JS_CFUNC_DEF("now", 0, now),
    JS_CFUNC_DEF("onImport", 1, on_import),
    JS_CFUNC_DEF("onRejection", 1, on_rejection),
    JS_CFUNC_DEF("promiseResult", 1, promise_result),
    JS_CFUNC_DEF("promiseState", 1, promise_state),
    JS_CFUNC_DEF("runJobs", 0, run_jobs),
    JS_CFUNC_DEF("sleep", 1, sleep_for),
    JS_CFUNC_DEF("thrownAt", 1, thrown_at),
};

enum { NATIVES = sizeof natives / sizeof *natives };

static int fill(JSContext *ctx, JSModuleDef *module) { return JS_SetModuleExportList(ctx, module, natives, NATIVES); }

void engine_module(JSContext *ctx) { JS_AddModuleExportList(ctx, JS_NewCModule(ctx, JS_HIDDEN_PREFIX "engine", fill), natives, NATIVES); }
