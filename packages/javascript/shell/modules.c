#include "modules.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "memory.h"

#define LIBRARY_PREFIX "lib:"

enum { MAX_NAME = 512 };

static const guest_list_code_module_t *code_modules;
// Parallel to built_ins.
static JSModuleDef **loaded;

static bool starts_with(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

JSValue modules_compile(JSContext *ctx, const char *file, const guest_string_t *source) {
  // The parser needs a zero after the last byte.
  char *text = memcpy(allocate(source->len + 1, 1), source->ptr, source->len);
  JSValue module = JS_Eval(ctx, text, source->len, file, JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY);
  free(text);
  return module;
}

// The context keeps every module, so the pointer outlives the value.
static JSModuleDef *definition(JSContext *ctx, JSValue module) {
  if (JS_IsException(module)) return NULL;
  JS_FreeValue(ctx, module);
  return JS_VALUE_GET_PTR(module);
}

static JSModuleDef *load_built_in(JSContext *ctx, const char *file, void *) {
  for (size_t i = 0; built_ins[i].file; i++) {
    if (strcmp(built_ins[i].file, file) != 0) continue;
    guest_string_t source;
    guest_string_set(&source, built_ins[i].source);
    return loaded[i] = definition(ctx, modules_compile(ctx, file, &source));
  }
  JS_ThrowReferenceError(ctx, "the guest was built without %s", file);
  return NULL;
}

// Returns false, with the reason thrown, if the module fails.
static bool evaluate(JSContext *ctx, const char *file) {
  JSValue promise = JS_LoadModule(ctx, "", file, JS_UNDEFINED);
  JSContext *job;
  while (JS_ExecutePendingJob(JS_GetRuntime(ctx), &job) > 0) {}
  bool fulfilled = JS_PromiseState(ctx, promise) == JS_PROMISE_FULFILLED;
  if (!fulfilled) JS_Throw(ctx, JS_PromiseResult(ctx, promise));
  JS_FreeValue(ctx, promise);
  return fulfilled;
}

JSValue modules_load_built_ins(JSContext *ctx, const char *file) {
  size_t count = 0;
  while (built_ins[count].file) count++;
  loaded = (JSModuleDef **)allocate(count, sizeof *loaded);
  JS_SetModuleLoaderFunc(JS_GetRuntime(ctx), NULL, load_built_in, NULL);
  for (size_t i = 0; i < count; i++) {
    if (!evaluate(ctx, built_ins[i].file)) return JS_EXCEPTION;
  }
  JSValue exports = JS_UNDEFINED;
  for (size_t i = 0; i < count; i++) {
    if (built_ins[i].public_name) JS_SetModuleName(ctx, loaded[i], built_ins[i].public_name);
    if (strcmp(built_ins[i].file, file) == 0) exports = JS_GetModuleNamespace(ctx, loaded[i]);
  }
  return exports;
}

static const guest_code_module_t *find_code(const char *name) {
  if (!starts_with(name, LIBRARY_PREFIX)) return NULL;
  const char *key = name + strlen(LIBRARY_PREFIX);
  for (const guest_code_module_t *module = code_modules->ptr; module < code_modules->ptr + code_modules->len; module++) {
    if (module->name.len == strlen(key) && memcmp(module->name.ptr, key, module->name.len) == 0) return module;
  }
  return NULL;
}

static char *resolve(JSContext *ctx, const char *, const char *name, void *) {
  bool known = find_code(name) != NULL;
  for (const struct built_in *module = built_ins; module->file; module++) {
    known |= module->public_name && strcmp(module->public_name, name) == 0;
  }
  if (known) return js_strdup(ctx, name);
  JS_ThrowReferenceError(ctx, "could not load module '%s'", name);
  return NULL;
}

// The SDK's modules are loaded already, so only a code module comes here.
static JSModuleDef *load_code(JSContext *ctx, const char *name, void *) {
  const guest_code_module_t *code = find_code(name);
  if (!code) {
    JS_ThrowReferenceError(ctx, "could not load module '%s'", name);
    return NULL;
  }
  char file[MAX_NAME];
  (void)snprintf(file, sizeof file, "%s.js", name + strlen(LIBRARY_PREFIX));
  JSModuleDef *module = definition(ctx, modules_compile(ctx, file, &code->source));
  if (module) JS_SetModuleName(ctx, module, name);
  return module;
}

void modules_open(JSContext *ctx, const guest_list_code_module_t *code) {
  code_modules = code;
  JS_SetModuleLoaderFunc(JS_GetRuntime(ctx), resolve, load_code, NULL);
}
