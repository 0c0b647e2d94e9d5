// Numbers, their plural forms, and relative times.
#include "bridge.h"
#include "unicode/ucurr.h"
#include "unicode/unum.h"
#include "unicode/unumberformatter.h"
#include "unicode/unumberrangeformatter.h"
#include "unicode/upluralrules.h"
#include "unicode/ureldatefmt.h"

// openNumbers(tag, skeleton)
NATIVE(open_numbers) {
  const struct text skeleton = text_of(ctx, argv[1]);
  return HANDLE(unumf_openForSkeletonAndLocale(skeleton.units, skeleton.length, locale_of(ctx, argv[0], status), status), unumf_close);
}

// The result lasts until the next call. A string is an exact decimal.
static const UFormattedNumber *formatted(JSContext *ctx, JSValueConst numbers, JSValueConst value, UErrorCode *status) {
  static UFormattedNumber *result;
  if (!result) result = unumf_openResult(status);
  if (JS_IsString(value)) {
    unumf_formatDecimal(object_of(numbers), bytes_of(ctx, value), -1, result, status);
  } else {
    unumf_formatDouble(object_of(numbers), double_of(ctx, value), result, status);
  }
  return result;
}

// formatNumber(numbers, value, withFields)
NATIVE(format_number) { return new_formatted(ctx, unumf_resultAsValue(formatted(ctx, argv[0], argv[1], status), status), argv[2], status); }

// openNumberRanges(tag, skeleton)
NATIVE(open_ranges) {
  const struct text skeleton = text_of(ctx, argv[1]);
  const char *locale = locale_of(ctx, argv[0], status);
  return HANDLE(unumrf_openForSkeletonWithCollapseAndIdentityFallback(skeleton.units, skeleton.length, UNUM_RANGE_COLLAPSE_AUTO,
                                                                      UNUM_IDENTITY_FALLBACK_APPROXIMATELY, locale, NULL, status),
                unumrf_close);
}

// The result lasts until the next call. Both ends are strings.
static const UFormattedNumberRange *formatted_range(JSContext *ctx, JSValueConst *argv, UErrorCode *status) {
  static UFormattedNumberRange *result;
  if (!result) result = unumrf_openResult(status);
  unumrf_formatDecimalRange(object_of(argv[0]), bytes_of(ctx, argv[1]), -1, bytes_of(ctx, argv[2]), -1, result, status);
  return result;
}

// formatNumberRange(ranges, start, end, withFields)
NATIVE(format_range) { return new_formatted(ctx, unumrf_resultAsValue(formatted_range(ctx, argv, status), status), argv[3], status); }

// currencyDigits(code)
NATIVE(currency_digits) {
  const struct text code = text_of(ctx, argv[0]);
  return JS_NewInt32(ctx, ucurr_getDefaultFractionDigits((UChar[4]){code.units[0], code.units[1], code.units[2]}, status));
}

// currencies() returns the codes of those in use.
NATIVE(currencies) { return new_strings(ctx, ucurr_openISOCurrencies(UCURR_COMMON | UCURR_NON_DEPRECATED, status), status); }

// openPlurals(tag, ordinal)
NATIVE(open_plurals) {
  const UPluralType type = JS_ToBool(ctx, argv[1]) ? UPLURAL_TYPE_ORDINAL : UPLURAL_TYPE_CARDINAL;
  return HANDLE(uplrules_openForType(locale_of(ctx, argv[0], status), type, status), uplrules_close);
}

// pluralOf(numbers, value, plurals)
NATIVE(plural){RETURN_TEXT(uplrules_selectFormatted(object_of(argv[2]), formatted(ctx, argv[0], argv[1], status), out, room, status))}

// pluralOfRange(ranges, start, end, plurals)
NATIVE(plural_of_range){RETURN_TEXT(uplrules_selectForRange(object_of(argv[3]), formatted_range(ctx, argv, status), out, room, status))}

// pluralCategories(plurals)
NATIVE(plural_categories) {
  return new_strings(ctx, uplrules_getKeywords(object_of(argv[0]), status), status);
}

// openRelativeTimes(tag, UDateRelativeDateTimeFormatterStyle)
NATIVE(open_relative) {
  const char *locale = locale_of(ctx, argv[0], status);
  UNumberFormat *numbers = unum_open(UNUM_DECIMAL, NULL, 0, locale, NULL, status);
  if (U_FAILURE(*status)) return JS_UNDEFINED;
  unum_setAttribute(numbers, UNUM_MINIMUM_GROUPING_DIGITS, UNUM_MINIMUM_GROUPING_DIGITS_AUTO);
  return HANDLE(ureldatefmt_open(locale, numbers, int_of(ctx, argv[1]), UDISPCTX_CAPITALIZATION_NONE, status), ureldatefmt_close);
}

// formatRelativeTime(relativeTimes, value, URelativeDateTimeUnit, alwaysNumeric, withFields)
NATIVE(format_relative) {
  static UFormattedRelativeDateTime *result;
  if (!result) result = ureldatefmt_openResult(status);
  (JS_ToBool(ctx, argv[3]) ? ureldatefmt_formatNumericToResult : ureldatefmt_formatToResult)(object_of(argv[0]), double_of(ctx, argv[1]),
                                                                                             int_of(ctx, argv[2]), result, status);
  return new_formatted(ctx, ureldatefmt_resultAsValue(result, status), argv[4], status);
}

const struct native number_natives[] = {
    {"currencies", 0, currencies},
    {"currencyDigits", 1, currency_digits},
    {"formatNumber", 3, format_number},
    {"formatNumberRange", 4, format_range},
    {"formatRelativeTime", 5, format_relative},
    {"openNumberRanges", 2, open_ranges},
    {"openNumbers", 2, open_numbers},
    {"openPlurals", 2, open_plurals},
    {"openRelativeTimes", 2, open_relative},
    {"pluralCategories", 1, plural_categories},
    {"pluralOf", 3, plural},
    {"pluralOfRange", 4, plural_of_range},
    {},
};
