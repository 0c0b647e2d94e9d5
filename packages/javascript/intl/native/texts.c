// Comparing, joining and splitting text, and changing its case.
#include "bridge.h"
#include "unicode/ubrk.h"
#include "unicode/ucol.h"
#include "unicode/ulistformatter.h"
#include "unicode/ustring.h"

// openCollator(tag)
NATIVE(open_collator) { return HANDLE(ucol_open(locale_of(ctx, argv[0], status), status), ucol_close); }

// collatorAttribute(collator, UColAttribute, value) sets it, unless the value is undefined, and returns it.
NATIVE(collator_attribute) {
  if (!JS_IsUndefined(argv[2])) ucol_setAttribute(object_of(argv[0]), int_of(ctx, argv[1]), int_of(ctx, argv[2]), status);
  return JS_NewInt32(ctx, ucol_getAttribute(object_of(argv[0]), int_of(ctx, argv[1]), status));
}

// compare(collator, left, right)
NATIVE(compare) {
  const struct text left = text_of(ctx, argv[1]), right = text_of(ctx, argv[2]);
  return JS_NewInt32(ctx, ucol_strcoll(object_of(argv[0]), left.units, left.length, right.units, right.length));
}

// changeCase(language, text, toUpper)
NATIVE(change_case) {
  const struct text text = text_of(ctx, argv[1]);
  RETURN_TEXT((JS_ToBool(ctx, argv[2]) ? u_strToUpper : u_strToLower)(out, room, text.units, text.length, bytes_of(ctx, argv[0]), status))
}

// openLists(tag, UListFormatterType, UListFormatterWidth)
NATIVE(open_lists) {
  return HANDLE(ulistfmt_openForType(locale_of(ctx, argv[0], status), int_of(ctx, argv[1]), int_of(ctx, argv[2]), status), ulistfmt_close);
}

// formatList(lists, strings, withFields)
NATIVE(format_list) {
  int64_t count;
  JS_GetLength(ctx, argv[1], &count);
  const UChar **items = (const UChar **)scratch((size_t)count * sizeof *items);
  int32_t *lengths = scratch((size_t)count * sizeof *lengths);
  for (uint32_t i = 0; i < count; i++) {
    JSValue item = JS_GetPropertyUint32(ctx, argv[1], i);
    const struct text text = text_of(ctx, item);
    JS_FreeValue(ctx, item);
    items[i] = text.units;
    lengths[i] = text.length;
  }
  UFormattedList *result = ulistfmt_openResult(status);
  ulistfmt_formatStringsToResult(object_of(argv[0]), items, lengths, (int32_t)count, result, status);
  JSValue value = new_formatted(ctx, ulistfmt_resultAsValue(result, status), argv[2], status);
  ulistfmt_closeResult(result);
  return value;
}

// openBreaks(tag, UBreakIteratorType)
NATIVE(open_breaks) { return HANDLE(ubrk_open(int_of(ctx, argv[1]), locale_of(ctx, argv[0], status), NULL, 0, status), ubrk_close); }

// breaksOf(breaks, text) returns the end of each segment, and after it the status of its rule.
NATIVE(breaks) {
  UBreakIterator *iterator = object_of(argv[0]);
  const struct text text = text_of(ctx, argv[1]);
  ubrk_setText(iterator, text.units, text.length, status);
  JSValue array = JS_NewArray(ctx);
  for (int32_t end; U_SUCCESS(*status) && (end = ubrk_next(iterator)) != UBRK_DONE;) {
    append_int(ctx, array, end);
    append_int(ctx, array, ubrk_getRuleStatus(iterator));
  }
  return array;
}

const struct native text_natives[] = {
    {"breaksOf", 2, breaks},
    {"changeCase", 3, change_case},
    {"collatorAttribute", 3, collator_attribute},
    {"compare", 3, compare},
    {"formatList", 3, format_list},
    {"openBreaks", 2, open_breaks},
    {"openCollator", 1, open_collator},
    {"openLists", 3, open_lists},
    {},
};
