// How ICU is built for a guest, which reads no data from files and has one encoding. Its users include this first.
#pragma once

#define U_CHARSET_IS_UTF8 1
#define U_ENABLE_DYLOAD 0
#define U_HAVE_MMAP 0
#define U_HAVE_NL_LANGINFO_CODESET 0
#define U_HAVE_TIMEZONE 0
#define U_HAVE_TZNAME 0
#define U_HAVE_TZSET 0
#define U_STATIC_IMPLEMENTATION
#define UCONFIG_NO_CONVERSION 1
#define UCONFIG_NO_FILE_IO 1
#define UCONFIG_NO_FILTERED_BREAK_ITERATION 1
#define UCONFIG_NO_IDNA 1
#define UCONFIG_NO_MF2 1
#define UCONFIG_NO_REGULAR_EXPRESSIONS 1
#define UCONFIG_NO_SERVICE 1
#define UCONFIG_NO_TRANSLITERATION 1
