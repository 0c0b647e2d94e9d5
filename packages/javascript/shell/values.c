// What only the engine knows of a value.
#include "natives.h"

// Set in the atom of an array index.
static const JSAtom INDEX_BIT = 1U << 31;
// The engine lists names only after all the indexes, at eight bytes each. So a longer typed array is taken to have none.
enum { LONGEST_LISTED = 1 << 20 };

// The engine's name for an object's class, which no prototype or tag can change.
NATIVE(class_of) {
  if (!JS_IsObject(argv[0])) return JS_UNDEFINED;
  if (JS_IsProxy(argv[0])) return JS_NewString(ctx, "Proxy");
  JSAtom name = JS_GetClassName(JS_GetRuntime(ctx), JS_GetClassID(argv[0]));
  JSValue text = JS_AtomToString(ctx, name);
  JS_FreeAtom(ctx, name);
  return text;
}

NATIVE(proxy_target) { return JS_GetProxyTarget(ctx, argv[0]); }

NATIVE(proxy_handler) { return JS_GetProxyHandler(ctx, argv[0]); }

// namedKeys(object, enumerableOnly, withSymbols) makes no string for an index, of which there may be millions.
NATIVE(named_keys) {
  JSPropertyEnum *keys;
  uint32_t count, kept = 0;
  int64_t length = 0;
  if (JS_GetTypedArrayType(argv[0]) >= 0 && JS_GetLength(ctx, argv[0], &length)) return JS_EXCEPTION;
  int flags = length > LONGEST_LISTED ? 0 : JS_GPN_STRING_MASK;
  if (JS_ToBool(ctx, argv[1])) flags |= JS_GPN_ENUM_ONLY;
  if (JS_ToBool(ctx, argv[2])) flags |= JS_GPN_SYMBOL_MASK;
  if (JS_GetOwnPropertyNames(ctx, &keys, &count, argv[0], flags)) return JS_EXCEPTION;
  JSValue names = JS_NewArray(ctx);
  for (uint32_t i = 0; i < count; i++) {
    if (!(keys[i].atom & INDEX_BIT)) JS_SetPropertyUint32(ctx, names, kept++, JS_AtomToValue(ctx, keys[i].atom));
  }
  JS_FreePropertyEnum(ctx, keys, count);
  return names;
}

static const JSCFunctionListEntry natives[] = {
    JS_CFUNC_DEF("classOf", 1, class_of),
    JS_CFUNC_DEF("namedKeys", 3, named_keys),
    JS_CFUNC_DEF("proxyHandler", 1, proxy_handler),
    JS_CFUNC_DEF("proxyTarget", 1, proxy_target),
};

void value_natives(JSContext *ctx, JSValueConst to) { ADD_NATIVES(to, natives); }
