#include "memory.h"

#include <malloc.h>
#include <stdlib.h>

#include "stops.h"

// The engine looks at the clock by a count of branches, which is too seldom for a loop of large copies.
enum { BYTES_BETWEEN_CLOCK_CHECKS = 1 << 20 };

static void charge(size_t size) {
  static uint64_t unchecked;
  unchecked += size;
  if (unchecked < BYTES_BETWEEN_CLOCK_CHECKS) return;
  unchecked = 0;
  stop_if_late();
}

static void *granted(void *block) {
  if (!block) stop_out_of_memory();
  return block;
}

void *allocate(size_t count, size_t size) {
  size_t total;
  if (__builtin_mul_overflow(count, size, &total)) stop_out_of_memory();
  charge(total);
  return granted(calloc(total ? total : 1, 1));
}

static void *engine_calloc(void *, size_t count, size_t size) { return allocate(count, size); }

static void *engine_realloc(void *, void *block, size_t size) {
  charge(size);
  return granted(realloc(block, size ? size : 1));
}

static void *engine_malloc(void *opaque, size_t size) { return engine_realloc(opaque, NULL, size); }
static void engine_free(void *, void *block) { free(block); }
static size_t engine_usable_size(const void *block) { return malloc_usable_size((void *)block); }

const JSMallocFunctions engine_allocator = {engine_calloc, engine_malloc, engine_free, engine_realloc, engine_usable_size};
