// Dates, their patterns, and time zones.
#include "bridge.h"
#include "unicode/ucal.h"
#include "unicode/udat.h"
#include "unicode/udateintervalformat.h"
#include "unicode/udatpg.h"

// Before any Date. JavaScript's calendar was never Julian.
static const UDate BEGINNING = -9007199254740992.0;

// openPatterns(tag)
NATIVE(open_patterns) { return HANDLE((void *)udatpg_open(locale_of(ctx, argv[0], status), status), udatpg_close); }

// hourCycleOf(patterns) returns a UDateFormatHourCycle.
NATIVE(hour_cycle) { return JS_NewInt32(ctx, udatpg_getDefaultHourCycle((UDateTimePatternGenerator *)object_of(argv[0]), status)); }

// bestPattern(patterns, skeleton)
NATIVE(best_pattern) {
  const struct text skeleton = text_of(ctx, argv[1]);
  UDateTimePatternGenerator *patterns = (UDateTimePatternGenerator *)object_of(argv[0]);
  RETURN_TEXT(
      udatpg_getBestPatternWithOptions(patterns, skeleton.units, skeleton.length, UDATPG_MATCH_HOUR_FIELD_LENGTH, out, room, status))
}

// skeletonOf(pattern)
NATIVE(skeleton) {
  const struct text pattern = text_of(ctx, argv[0]);
  RETURN_TEXT(udatpg_getSkeleton(NULL, pattern.units, pattern.length, out, room, status))
}

static JSValue dates_handle(JSContext *ctx, UDateFormat *dates, UErrorCode *status) {
  if (U_FAILURE(*status)) return JS_UNDEFINED;
  // Any other calendar refuses, and needs no change.
  UErrorCode ignored = U_ZERO_ERROR;
  ucal_setGregorianChange((UCalendar *)udat_getCalendar(dates), BEGINNING, &ignored);
  return HANDLE((void *)dates, udat_close);
}

// openDates(tag, zone, pattern)
NATIVE(open_dates) {
  const struct text zone = text_of(ctx, argv[1]), pattern = text_of(ctx, argv[2]);
  const char *locale = locale_of(ctx, argv[0], status);
  return dates_handle(ctx, udat_open(UDAT_PATTERN, UDAT_PATTERN, locale, zone.units, zone.length, pattern.units, pattern.length, status),
                      status);
}

// openStyledDates(tag, zone, dateStyle, timeStyle), where each style is a UDateFormatStyle.
NATIVE(open_styled_dates) {
  const struct text zone = text_of(ctx, argv[1]);
  const char *locale = locale_of(ctx, argv[0], status);
  return dates_handle(ctx, udat_open(int_of(ctx, argv[3]), int_of(ctx, argv[2]), locale, zone.units, zone.length, NULL, 0, status), status);
}

// patternOf(dates)
NATIVE(pattern) { RETURN_TEXT(udat_toPattern((UDateFormat *)object_of(argv[0]), false, out, room, status)) }

static JSValue date_text(JSContext *ctx, JSValueConst *argv, UFieldPositionIterator *fields, UErrorCode *status){
    RETURN_TEXT(udat_formatForFields((UDateFormat *)object_of(argv[0]), double_of(ctx, argv[1]), out, room, fields, status))}

// formatDate(dates, time, withFields) returns what new_formatted would.
NATIVE(format_date) {
  if (!JS_ToBool(ctx, argv[2])) return date_text(ctx, argv, NULL, status);
  UFieldPositionIterator *fields = ufieldpositer_open(status);
  JSValue array = JS_NewArray(ctx);
  JS_DefinePropertyValueUint32(ctx, array, 0, date_text(ctx, argv, fields, status), JS_PROP_C_W_E);
  for (int32_t id, start, end; U_SUCCESS(*status) && (id = ufieldpositer_next(fields, &start, &end)) >= 0;) {
    append_int(ctx, array, UFIELD_CATEGORY_DATE);
    append_int(ctx, array, id);
    append_int(ctx, array, start);
    append_int(ctx, array, end);
  }
  ufieldpositer_close(fields);
  return array;
}

// openDateRanges(tag, zone, skeleton)
NATIVE(open_ranges) {
  const struct text zone = text_of(ctx, argv[1]), skeleton = text_of(ctx, argv[2]);
  const char *locale = locale_of(ctx, argv[0], status);
  return HANDLE(udtitvfmt_open(locale, skeleton.units, skeleton.length, zone.units, zone.length, status), udtitvfmt_close);
}

// The caller closes it.
static UCalendar *calendar_at(JSContext *ctx, JSValueConst dates, JSValueConst time, UErrorCode *status) {
  UCalendar *calendar = ucal_clone(udat_getCalendar((UDateFormat *)object_of(dates)), status);
  if (U_SUCCESS(*status)) ucal_setMillis(calendar, double_of(ctx, time), status);
  return calendar;
}

// formatDateRange(ranges, dates, start, end) returns the text with its fields.
NATIVE(format_range) {
  static UFormattedDateInterval *result;
  if (!result) result = udtitvfmt_openResult(status);
  UCalendar *start = calendar_at(ctx, argv[1], argv[2], status), *end = calendar_at(ctx, argv[1], argv[3], status);
  udtitvfmt_formatCalendarToResult(object_of(argv[0]), start, end, result, status);
  ucal_close(start);
  ucal_close(end);
  return new_formatted(ctx, udtitvfmt_resultAsValue(result, status), JS_TRUE, status);
}

// offsetAt(dates, time) is in milliseconds east of UTC.
NATIVE(offset) {
  UCalendar *calendar = calendar_at(ctx, argv[0], argv[1], status);
  if (U_FAILURE(*status)) return JS_UNDEFINED;
  const int32_t offset = ucal_get(calendar, UCAL_ZONE_OFFSET, status) + ucal_get(calendar, UCAL_DST_OFFSET, status);
  ucal_close(calendar);
  return JS_NewInt32(ctx, offset);
}

// zones(onlyPlaces) returns every id, or the canonical id of each place.
NATIVE(zones) {
  const USystemTimeZoneType type = JS_ToBool(ctx, argv[0]) ? UCAL_ZONE_TYPE_CANONICAL_LOCATION : UCAL_ZONE_TYPE_ANY;
  return new_strings(ctx, ucal_openTimeZoneIDEnumeration(type, NULL, NULL, status), status);
}

static int32_t write_zone(struct text id, UChar *out, int32_t room, UErrorCode *status) {
  UBool known = false;
  UErrorCode found = U_ZERO_ERROR;
  const int32_t length = ucal_getCanonicalTimeZoneID(id.units, id.length, out, room, &known, &found);
  if (found == U_MEMORY_ALLOCATION_ERROR) *status = found;
  return U_SUCCESS(found) && known ? length : 0;
}

// canonicalZone(id) is empty unless a zone has just that id.
NATIVE(canonical_zone) { RETURN_TEXT(write_zone(text_of(ctx, argv[0]), out, room, status)) }

const struct native date_natives[] = {
    {"bestPattern", 2, best_pattern},
    {"canonicalZone", 1, canonical_zone},
    {"formatDate", 3, format_date},
    {"formatDateRange", 4, format_range},
    {"hourCycleOf", 1, hour_cycle},
    {"offsetAt", 2, offset},
    {"openDateRanges", 3, open_ranges},
    {"openDates", 3, open_dates},
    {"openPatterns", 1, open_patterns},
    {"openStyledDates", 4, open_styled_dates},
    {"patternOf", 1, pattern},
    {"skeletonOf", 1, skeleton},
    {"zones", 1, zones},
    {},
};
