// The two faults that end a program on the spot, so that no catch or finally block runs after them.
#ifndef GG_STOPS_H
#define GG_STOPS_H

#include "quickjs.h"

// Starts the watch. Until then there is no host to ask.
void stops_watch(JSContext *ctx);
// Returns true if the time is up but there is no line to name yet, as between two jobs.
bool stop_if_late(void);
[[noreturn]] void stop_out_of_memory(void);

#endif
