// Allocation that never fails: at the memory ceiling the program ends, with its place.
#ifndef GG_MEMORY_H
#define GG_MEMORY_H

#include "quickjs.h"

extern const JSMallocFunctions engine_allocator;

// Returns zeroed memory.
void *allocate(size_t count, size_t size);

#endif
