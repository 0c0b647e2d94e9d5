// Converts between JavaScript values and the C forms of WIT types.
#include "wire.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "memory.h"
#include "text.h"

// The layout of a string or a list.
struct span {
  char *ptr;
  size_t len;
};

// WebAssembly is little-endian, so an integer's low bytes come first whatever its size.
static uint64_t load(const void *from, size_t size) {
  uint64_t bits = 0;
  memcpy(&bits, from, size);
  return bits;
}

// The generator refuses a type with more cases than one byte can number.
static const struct wire_member *chosen_case(const struct wire_type *type, const void *at) { return &type->members[load(at, 1)]; }

static bool mismatch(JSContext *ctx, const char *name, const char *wanted) {
  JS_ThrowTypeError(ctx, "%s must be %s", name, wanted);
  return false;
}

static bool lower_number(JSContext *ctx, const struct wire_type *type, const char *name, JSValueConst value, void *to) {
  double number;
  if (!JS_IsNumber(value) || JS_ToFloat64(ctx, &number, value)) return mismatch(ctx, name, "a number");
  if (type->kind == WIRE_FLOAT) {
    memcpy(to, &number, sizeof number);
    return true;
  }
  bool is_signed = type->kind == WIRE_SIGNED;
  double end = ldexp(1, (int)type->size * 8 - is_signed);
  if (number != trunc(number) || number >= end || number < (is_signed ? -end : 0)) {
    return mismatch(ctx, name, "a whole number within its range");
  }
  uint64_t bits = is_signed ? (uint64_t)(int64_t)number : (uint64_t)number;
  memcpy(to, &bits, type->size);
  return true;
}

static bool lower_case(JSContext *ctx, const struct wire_type *type, const char *name, JSValueConst value, uint8_t *to) {
  const char *spelled = JS_IsString(value) ? JS_ToCString(ctx, value) : NULL;
  size_t i = 0;
  while (spelled && i < type->count && strcmp(spelled, type->members[i].name) != 0) i++;
  bool found = spelled && i < type->count;
  JS_FreeCString(ctx, spelled);
  if (!found) return mismatch(ctx, name, "one of its listed choices");
  *to = i;
  return true;
}

// Takes over a value that a property lookup returned.
static bool lower_member(JSContext *ctx, const struct wire_member *member, const char *name, JSValue value, char *base) {
  bool lowered = !JS_IsException(value) && (!member->type || wire_lower(ctx, member->type, name, value, base + member->offset));
  JS_FreeValue(ctx, value);
  return lowered;
}

static bool lower_list(JSContext *ctx, const struct wire_type *type, const char *name, JSValueConst value, struct span *to) {
  int64_t length;
  if (!JS_IsArray(value) || JS_GetLength(ctx, value, &length)) return mismatch(ctx, name, "an array");
  size_t stride = type->members->type->size;
  *to = (struct span){length ? allocate(length, stride) : NULL, length};
  for (size_t i = 0; i < to->len; i++) {
    if (!lower_member(ctx, type->members, name, JS_GetPropertyUint32(ctx, value, i), to->ptr + i * stride)) return false;
  }
  return true;
}

bool wire_lower(JSContext *ctx, const struct wire_type *type, const char *name, JSValueConst value, void *to) {
  switch (type->kind) {
  case WIRE_BOOL: *(bool *)to = JS_IsBool(value) && JS_ToBool(ctx, value); return JS_IsBool(value) || mismatch(ctx, name, "a boolean");
  case WIRE_UNSIGNED:
  case WIRE_SIGNED:
  case WIRE_FLOAT: return lower_number(ctx, type, name, value, to);
  case WIRE_STRING: {
    if (!JS_IsString(value)) return mismatch(ctx, name, "a string");
    struct span *text = to;
    text->ptr = text_encode(ctx, value, &text->len);
    return text->ptr != NULL;
  }
  case WIRE_ENUM: return lower_case(ctx, type, name, value, to);
  case WIRE_LIST: return lower_list(ctx, type, name, value, to);
  case WIRE_OPTION:
    *(bool *)to = !JS_IsUndefined(value);
    return JS_IsUndefined(value) || lower_member(ctx, type->members, name, JS_DupValue(ctx, value), to);
  case WIRE_RECORD:
    if (!JS_IsObject(value)) return mismatch(ctx, name, "an object");
    for (const struct wire_member *field = type->members; field < type->members + type->count; field++) {
      if (!lower_member(ctx, field, field->name, JS_GetPropertyStr(ctx, value, field->name), to)) return false;
    }
    return true;
  case WIRE_VARIANT: {
    if (!JS_IsObject(value)) return mismatch(ctx, name, "an object");
    JSValue tag = JS_GetPropertyStr(ctx, value, "tag");
    bool known = !JS_IsException(tag) && lower_case(ctx, type, name, tag, to);
    JS_FreeValue(ctx, tag);
    return known && lower_member(ctx, chosen_case(type, to), name, JS_GetPropertyStr(ctx, value, "val"), to);
  }
  }
  __builtin_unreachable();
}

static JSValue lift_member(JSContext *ctx, const struct wire_member *member, const char *base) {
  return member->type ? wire_lift(ctx, member->type, base + member->offset) : JS_UNDEFINED;
}

JSValue wire_lift(JSContext *ctx, const struct wire_type *type, const void *from) {
  const struct span *span = from;
  JSValue value;
  switch (type->kind) {
  case WIRE_BOOL: return JS_NewBool(ctx, *(const bool *)from);
  case WIRE_UNSIGNED: return JS_NewNumber(ctx, (double)load(from, type->size));
  case WIRE_SIGNED: {
    size_t unused = 64 - type->size * 8;
    return JS_NewInt64(ctx, (int64_t)(load(from, type->size) << unused) >> unused);
  }
  case WIRE_FLOAT: return JS_NewNumber(ctx, *(const double *)from);
  case WIRE_STRING: return JS_NewStringLen(ctx, span->ptr, span->len);
  case WIRE_ENUM: return JS_NewString(ctx, chosen_case(type, from)->name);
  case WIRE_LIST:
    value = JS_NewArray(ctx);
    for (size_t i = 0; i < span->len; i++) {
      JSValue element = lift_member(ctx, type->members, span->ptr + i * type->members->type->size);
      JS_DefinePropertyValueUint32(ctx, value, i, element, JS_PROP_C_W_E);
    }
    return value;
  case WIRE_OPTION: return *(const bool *)from ? lift_member(ctx, type->members, from) : JS_UNDEFINED;
  case WIRE_RECORD:
    value = JS_NewObject(ctx);
    for (const struct wire_member *field = type->members; field < type->members + type->count; field++) {
      JS_DefinePropertyValueStr(ctx, value, field->name, lift_member(ctx, field, from), JS_PROP_C_W_E);
    }
    return value;
  case WIRE_VARIANT:
    value = JS_NewObject(ctx);
    JS_DefinePropertyValueStr(ctx, value, "tag", JS_NewString(ctx, chosen_case(type, from)->name), JS_PROP_C_W_E);
    JS_DefinePropertyValueStr(ctx, value, "val", lift_member(ctx, chosen_case(type, from), from), JS_PROP_C_W_E);
    return value;
  }
  __builtin_unreachable();
}

static void release_member(const struct wire_member *member, char *base) {
  if (member->type) wire_release(member->type, base + member->offset);
}

void wire_release(const struct wire_type *type, void *at) {
  const struct span *span = at;
  switch (type->kind) {
  case WIRE_LIST:
    for (size_t i = 0; i < span->len; i++) release_member(type->members, span->ptr + i * type->members->type->size);
    [[fallthrough]];
  case WIRE_STRING:
    // An empty span's pointer is not from malloc.
    if (span->len) free(span->ptr);
    break;
  case WIRE_OPTION:
    if (*(bool *)at) release_member(type->members, at);
    break;
  case WIRE_RECORD:
    for (size_t i = 0; i < type->count; i++) release_member(&type->members[i], at);
    break;
  case WIRE_VARIANT: release_member(chosen_case(type, at), at); break;
  default: break;
  }
}
