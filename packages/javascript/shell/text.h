#ifndef GG_TEXT_H
#define GG_TEXT_H

#include "quickjs.h"

// Returns a string as UTF-8, with U+FFFD for each lone surrogate, or NULL if it throws. Free it unless it is empty.
char *text_encode(JSContext *ctx, JSValueConst string, size_t *length);
bool text_is_utf8(const uint8_t *bytes, size_t length);

#endif
