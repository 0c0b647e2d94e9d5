// gg-internal:icu: ICU's services, as thin as they can be. The JavaScript above has checked every argument.
#pragma once

#include "quickjs.h"

// Declares the module. ICU reads no data until a function of it is called.
void icu_module(JSContext *ctx);
