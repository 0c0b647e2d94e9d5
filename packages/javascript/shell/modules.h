// What an import resolves to.
#ifndef GG_MODULES_H
#define GG_MODULES_H

#include "guest.h"
#include "quickjs.h"

// A module of the runtime or the SDK.
struct built_in {
  const char *file;
  // What a program imports it as, or NULL if it may not.
  const char *public_name;
  const char *source;
};

// Written by the generator. It ends with an entry whose file is NULL.
extern const struct built_in built_ins[];

// Evaluates every built-in module, and returns the exports of the one in `file`.
JSValue modules_load_built_ins(JSContext *ctx, const char *file);
// From here on an import is a program's, and finds only the SDK's public names, `code` and Node's modules.
void modules_open(JSContext *ctx, const guest_list_code_module_t *code);
// Takes the function that is asked for any other module. It returns an object of the exports, or undefined.
void modules_ask(JSValue function);
// Compiles a module without running it.
JSValue modules_compile(JSContext *ctx, const char *file, const guest_string_t *source);

// Declare gg-internal:host and gg-internal:engine.
void host_module(JSContext *ctx);
void engine_module(JSContext *ctx);

#endif
