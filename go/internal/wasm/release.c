// Gives memory that a guest or the engine is done with back to the kernel. Left alone, each thread would keep as much
// heap and stack as the greediest work that it ever did.
#define _GNU_SOURCE
#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>

#include "bridge.h"

enum {
  // Free space at the end of a thread's heap is kept up to this size. The C library would raise that as it goes.
  KEPT_HEAP = 1 << 20,
  // An allocation of this size is mapped by itself.
  MAPPED_ALONE = 4 << 20,
  // So much stack is kept, which spares most guests the page faults.
  KEPT_STACK = 256 << 10,
  PAGE = 4 << 10,
};

void gg_tune_heap(void) {
  mallopt(M_TRIM_THRESHOLD, KEPT_HEAP);
  mallopt(M_MMAP_THRESHOLD, MAPPED_ALONE);
}

void gg_release_heap(void) { malloc_trim(0); }

void gg_release_stack(void) {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return;
  void *lowest;
  size_t size;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  uintptr_t kept = ((uintptr_t)__builtin_frame_address(0) - KEPT_STACK) & -(uintptr_t)PAGE;
  if (kept > (uintptr_t)lowest && kept < (uintptr_t)lowest + size) madvise(lowest, kept - (uintptr_t)lowest, MADV_DONTNEED);
}
