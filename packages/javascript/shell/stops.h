// The two faults that end a program on the spot, so that no catch or finally block runs after them.
#ifndef GG_STOPS_H
#define GG_STOPS_H

#include "quickjs.h"

// Starts the watch. Until then there is no host to ask.
void stops_watch(JSContext *ctx);
void stop_if_late(void);
[[noreturn]] void stop_out_of_memory(void);

#endif
