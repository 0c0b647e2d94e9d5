// What passes between the engine and ICU.
#pragma once

#include "icu_config.h"
#include "quickjs.h"
// ICU's own headers come after its configuration.
#include "unicode/uenum.h"
#include "unicode/uformattedvalue.h"
#include "unicode/uloc.h"

// Defines a function of the module. It does nothing more once `status` is a failure, which its caller then throws.
#define NATIVE(name)                                                                                                                       \
  static JSValue name([[maybe_unused]] JSContext *ctx, [[maybe_unused]] JSValueConst *argv, [[maybe_unused]] UErrorCode *status)

struct native {
  const char *name;
  int arguments;
  JSValue (*call)(JSContext *ctx, JSValueConst *argv, UErrorCode *status);
};

// Each ends with an entry that has no name.
extern const struct native date_natives[], locale_natives[], number_natives[], text_natives[];

struct text {
  const UChar *units;
  int32_t length;
};

// These read an argument. What they return lasts until the native returns.
struct text text_of(JSContext *ctx, JSValueConst value);
const char *bytes_of(JSContext *ctx, JSValueConst value);
// ICU's id for a language tag.
const char *locale_of(JSContext *ctx, JSValueConst tag, UErrorCode *status);
double double_of(JSContext *ctx, JSValueConst value);
int32_t int_of(JSContext *ctx, JSValueConst value);
// Room that lasts as long.
void *scratch(size_t size);

// A value that owns an object of ICU's.
#define HANDLE(object, close) new_handle(ctx, object, (void (*)(void *))(close))
JSValue new_handle(JSContext *ctx, void *object, void (*close)(void *));
void *object_of(JSValueConst handle);

// Returns the string that CALL writes to `out`, which has room for `room` units. It is called again if that is too few.
#define RETURN_TEXT(CALL)                                                                                                                  \
  for (int32_t room = 256;; *status = U_ZERO_ERROR) {                                                                                      \
    if (U_FAILURE(*status)) return JS_UNDEFINED;                                                                                           \
    UChar *out = scratch(room * sizeof *out);                                                                                              \
    room = (CALL);                                                                                                                         \
    if (*status == U_BUFFER_OVERFLOW_ERROR) continue;                                                                                      \
    return U_FAILURE(*status) ? JS_UNDEFINED : JS_NewStringUTF16(ctx, out, (size_t)room);                                                  \
  }

// The strings of an enumeration, which it closes.
JSValue new_strings(JSContext *ctx, UEnumeration *all, UErrorCode *status);
void append_int(JSContext *ctx, JSValueConst array, int32_t number);
// A formatted value's text or, `with_fields`, an array of its text and then each field's category, id, start and end.
JSValue new_formatted(JSContext *ctx, const UFormattedValue *value, JSValueConst with_fields, UErrorCode *status);

// Writes a tag's canonical form, with its aliases replaced. ICU has this only in C++.
int32_t canonical_tag(const char *tag, char *out, int32_t room, UErrorCode *status);
