#include "bridge.h"

#include <stdlib.h>
#include <string.h>

#include "icu.h"
#include "memory.h"
#include "stops.h"
#include "unicode/ucal.h"

enum { MAX_NATIVES = 64 };

// What the running native has borrowed, newest first.
static struct loan {
  struct loan *earlier;
  const char *bytes;
  const uint16_t *units;
  alignas(8) char room[];
} *loans;

struct handle {
  void *object;
  void (*close)(void *);
};

static JSClassID handle_class;
static const struct native *natives[MAX_NATIVES];

static struct loan *borrow(size_t size) {
  struct loan *loan = allocate(1, sizeof *loan + size);
  loan->earlier = loans;
  return loans = loan;
}

static void repay(JSContext *ctx) {
  while (loans) {
    struct loan *loan = loans;
    loans = loan->earlier;
    if (loan->bytes) JS_FreeCString(ctx, loan->bytes);
    if (loan->units) JS_FreeCStringUTF16(ctx, loan->units);
    free(loan);
  }
}

void *scratch(size_t size) { return borrow(size)->room; }

struct text text_of(JSContext *ctx, JSValueConst value) {
  size_t length;
  const uint16_t *units = borrow(0)->units = JS_ToCStringLenUTF16(ctx, &length, value);
  return (struct text){units, (int32_t)length};
}

const char *bytes_of(JSContext *ctx, JSValueConst value) { return borrow(0)->bytes = JS_ToCString(ctx, value); }

const char *locale_of(JSContext *ctx, JSValueConst tag, UErrorCode *status) {
  const char *text = bytes_of(ctx, tag);
  // An id spells its keywords out.
  size_t room = strlen(text) * 4 + ULOC_FULLNAME_CAPACITY;
  char *id = scratch(room + 1);
  uloc_forLanguageTag(text, id, (int32_t)room, NULL, status);
  return id;
}

double double_of(JSContext *ctx, JSValueConst value) {
  double number;
  JS_ToFloat64(ctx, &number, value);
  return number;
}

int32_t int_of(JSContext *ctx, JSValueConst value) { return (int32_t)double_of(ctx, value); }

JSValue new_handle(JSContext *ctx, void *object, void (*close)(void *)) {
  if (!object) return JS_UNDEFINED;
  struct handle *handle = allocate(1, sizeof *handle);
  *handle = (struct handle){object, close};
  JSValue value = JS_NewObjectClass(ctx, handle_class);
  JS_SetOpaque(value, handle);
  return value;
}

void *object_of(JSValueConst handle) { return ((struct handle *)JS_GetOpaque(handle, handle_class))->object; }

static void finalize(JSRuntime *, JSValueConst value) {
  struct handle *handle = JS_GetOpaque(value, handle_class);
  handle->close(handle->object);
  free(handle);
}

static void append(JSContext *ctx, JSValueConst array, JSValue value) {
  int64_t length;
  JS_GetLength(ctx, array, &length);
  JS_DefinePropertyValueUint32(ctx, array, (uint32_t)length, value, JS_PROP_C_W_E);
}

void append_int(JSContext *ctx, JSValueConst array, int32_t number) { append(ctx, array, JS_NewInt32(ctx, number)); }

JSValue new_strings(JSContext *ctx, UEnumeration *all, UErrorCode *status) {
  JSValue array = JS_NewArray(ctx);
  for (const char *each; (each = uenum_next(all, NULL, status));) append(ctx, array, JS_NewString(ctx, each));
  uenum_close(all);
  return array;
}

JSValue new_formatted(JSContext *ctx, const UFormattedValue *value, JSValueConst with_fields, UErrorCode *status) {
  if (U_FAILURE(*status)) return JS_UNDEFINED;
  int32_t length = 0;
  const UChar *units = ufmtval_getString(value, &length, status);
  if (U_FAILURE(*status)) return JS_UNDEFINED;
  JSValue text = JS_NewStringUTF16(ctx, units, (size_t)length);
  if (!JS_ToBool(ctx, with_fields)) return text;

  JSValue array = JS_NewArray(ctx);
  append(ctx, array, text);
  UConstrainedFieldPosition *field = ucfpos_open(status);
  while (U_SUCCESS(*status) && ufmtval_nextPosition(value, field, status)) {
    int32_t start, end;
    ucfpos_getIndexes(field, &start, &end, status);
    append_int(ctx, array, ucfpos_getCategory(field, status));
    append_int(ctx, array, ucfpos_getField(field, status));
    append_int(ctx, array, start);
    append_int(ctx, array, end);
  }
  ucfpos_close(field);
  return array;
}

// Without defaults, ICU would look for the machine's in its environment and files.
static void set_defaults(UErrorCode *status) {
  static bool done;
  if (done) return;
  done = true;
  uloc_setDefault("en_US", status);
  ucal_setDefaultTimeZone(u"UTC", status);
}

static JSValue call(JSContext *ctx, JSValueConst, int, JSValueConst *argv, int index) {
  UErrorCode status = U_ZERO_ERROR;
  set_defaults(&status);
  JSValue result = natives[index]->call(ctx, argv, &status);
  repay(ctx);
  if (U_SUCCESS(status)) return result;
  if (status == U_MEMORY_ALLOCATION_ERROR) stop_out_of_memory();
  JS_FreeValue(ctx, result);
  return JS_ThrowRangeError(ctx, "Intl cannot do this with the locale and options given (%s)", u_errorName(status));
}

static int fill(JSContext *ctx, JSModuleDef *module) {
  for (int i = 0; natives[i]; i++) {
    const char *name = natives[i]->name;
    JS_SetModuleExport(ctx, module, name, JS_NewCFunctionMagic(ctx, call, name, natives[i]->arguments, JS_CFUNC_generic_magic, i));
  }
  return 0;
}

void icu_module(JSContext *ctx) {
  JSRuntime *engine = JS_GetRuntime(ctx);
  JS_NewClass(engine, JS_NewClassID(engine, &handle_class), &(JSClassDef){.class_name = "Object", .finalizer = finalize});
  JSModuleDef *module = JS_NewCModule(ctx, JS_HIDDEN_PREFIX "icu", fill);
  const struct native *const tables[] = {date_natives, locale_natives, number_natives, text_natives};
  size_t count = 0;
  for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
    for (const struct native *native = tables[i]; native->name; native++) {
      if (count == MAX_NATIVES - 1) abort();
      natives[count++] = native;
      JS_AddModuleExport(ctx, module, native->name);
    }
  }
}
