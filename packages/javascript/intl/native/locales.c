// Language tags, what each locale prefers, and the names of things.
#include <string.h>

#include "bridge.h"
#include "unicode/ucal.h"
#include "unicode/ucol.h"
#include "unicode/udata.h"
#include "unicode/udatpg.h"
#include "unicode/uldnames.h"
#include "unicode/unumsys.h"

// Enough for any form of a tag or an id.
static int32_t room_for(const char *locale) { return (int32_t)strlen(locale) * 4 + ULOC_FULLNAME_CAPACITY; }

// hasBundle(id, ofCollation)
NATIVE(has_bundle) {
  UErrorCode found = U_ZERO_ERROR;
  udata_close(udata_open(JS_ToBool(ctx, argv[1]) ? "ICUDATA-coll" : NULL, "res", bytes_of(ctx, argv[0]), &found));
  return JS_NewBool(ctx, U_SUCCESS(found));
}

// knownLocales() returns the ids of all that ICU has, whether or not their data is here.
NATIVE(known_locales) { return new_strings(ctx, uloc_openAvailableByType(ULOC_AVAILABLE_DEFAULT, status), status); }

// canonicalTag(tag)
NATIVE(canonical) {
  const char *tag = bytes_of(ctx, argv[0]);
  char *out = scratch(room_for(tag) + 1);
  canonical_tag(tag, out, room_for(tag), status);
  return JS_NewString(ctx, out);
}

// likelyTag(tag, longest)
NATIVE(likely) {
  const char *locale = locale_of(ctx, argv[0], status);
  const int32_t room = room_for(locale);
  char *id = scratch(room + 1), *tag = scratch(room + 1);
  (JS_ToBool(ctx, argv[1]) ? uloc_addLikelySubtags : uloc_minimizeSubtags)(locale, id, room, status);
  uloc_toLanguageTag(id, tag, room, false, status);
  return JS_NewString(ctx, tag);
}

// keywordValue(key, legacyValue) returns the value as a tag spells it.
NATIVE(keyword_value) {
  const char *value = uloc_toUnicodeLocaleType(bytes_of(ctx, argv[0]), bytes_of(ctx, argv[1]));
  return value ? JS_NewString(ctx, value) : JS_UNDEFINED;
}

// calendarsOf(tag) starts with the locale's own.
NATIVE(calendars) {
  return new_strings(ctx, ucal_getKeywordValuesForLocale("calendar", locale_of(ctx, argv[0], status), false, status), status);
}

// collationsOf(tag)
NATIVE(collations) {
  return new_strings(ctx, ucol_getKeywordValuesForLocale("collation", locale_of(ctx, argv[0], status), false, status), status);
}

// numberingSystemOf(tag)
NATIVE(numbering_system) {
  UNumberingSystem *system = unumsys_open(locale_of(ctx, argv[0], status), status);
  JSValue name = U_SUCCESS(*status) ? JS_NewString(ctx, unumsys_getName(system)) : JS_UNDEFINED;
  unumsys_close(system);
  return name;
}

NATIVE(numbering_systems) { return new_strings(ctx, unumsys_openAvailableNames(status), status); }

// hasDigits(name) says whether there is such a numbering system, and it is ten digits rather than rules.
NATIVE(has_digits) {
  UErrorCode found = U_ZERO_ERROR;
  UNumberingSystem *system = unumsys_openByName(bytes_of(ctx, argv[0]), &found);
  const bool digits = U_SUCCESS(found) && !unumsys_isAlgorithmic(system);
  unumsys_close(system);
  return JS_NewBool(ctx, digits);
}

// openNames(tag, short, dialect, fallBackToCode)
NATIVE(open_names) {
  UDisplayContext contexts[] = {
      JS_ToBool(ctx, argv[1]) ? UDISPCTX_LENGTH_SHORT : UDISPCTX_LENGTH_FULL,
      JS_ToBool(ctx, argv[2]) ? UDISPCTX_DIALECT_NAMES : UDISPCTX_STANDARD_NAMES,
      UDISPCTX_CAPITALIZATION_FOR_STANDALONE,
      JS_ToBool(ctx, argv[3]) ? UDISPCTX_SUBSTITUTE : UDISPCTX_NO_SUBSTITUTE,
  };
  return HANDLE(uldn_openForContext(locale_of(ctx, argv[0], status), contexts, 4, status), uldn_close);
}

static int32_t write_name(const ULocaleDisplayNames *names, const char *type, const char *code, UChar *out, int32_t room,
                          UErrorCode *status) {
  const int32_t length = strcmp(type, "language") == 0 ? uldn_localeDisplayName(names, code, out, room, status)
                         : strcmp(type, "region") == 0 ? uldn_regionDisplayName(names, code, out, room, status)
                         : strcmp(type, "script") == 0 ? uldn_scriptDisplayName(names, code, out, room, status)
                                                       : uldn_keyValueDisplayName(names, type, code, out, room, status);
  // That is how ICU says that it has no name.
  if (*status == U_ILLEGAL_ARGUMENT_ERROR) *status = U_ZERO_ERROR;
  return length;
}

// nameOf(names, type, code) is empty if there is none.
NATIVE(name){RETURN_TEXT(write_name(object_of(argv[0]), bytes_of(ctx, argv[1]), bytes_of(ctx, argv[2]), out, room, status))}

// fieldName(patterns, UDateTimePatternField, UDateTimePGDisplayWidth)
NATIVE(field_name) {
  RETURN_TEXT(udatpg_getFieldDisplayName((UDateTimePatternGenerator *)object_of(argv[0]), int_of(ctx, argv[1]), int_of(ctx, argv[2]), out,
                                         room, status))
}

const struct native locale_natives[] = {
    {"calendarsOf", 1, calendars},
    {"canonicalTag", 1, canonical},
    {"collationsOf", 1, collations},
    {"fieldName", 3, field_name},
    {"hasBundle", 2, has_bundle},
    {"hasDigits", 1, has_digits},
    {"keywordValue", 2, keyword_value},
    {"knownLocales", 0, known_locales},
    {"likelyTag", 2, likely},
    {"nameOf", 3, name},
    {"numberingSystemOf", 1, numbering_system},
    {"numberingSystems", 0, numbering_systems},
    {"openNames", 4, open_names},
    {},
};
