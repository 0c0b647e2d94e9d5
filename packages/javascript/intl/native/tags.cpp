#include "icu_config.h"
// ICU's own headers come after its configuration.
#include "unicode/bytestream.h"
#include "unicode/locid.h"

extern "C" int32_t canonical_tag(const char *tag, char *out, int32_t room, UErrorCode *status) {
  icu::Locale locale = icu::Locale::forLanguageTag(tag, *status);
  locale.canonicalize(*status);
  icu::CheckedArrayByteSink sink(out, room);
  locale.toLanguageTag(sink, *status);
  return sink.NumberOfBytesWritten();
}
