// The linear memories of prebuilt guests. Mapping a snapshot afresh costs a page fault for each page that a guest
// touches, and a pause of every core to unmap it. So a memory that a guest is done with is put back as the snapshot has
// it, and used again. The kernel's page map says which pages those are: no guest is trusted to.
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include "bridge.h"

enum {
  PAGE = 4 << 10,
  // So many memories of a snapshot wait to be used again.
  MAX_IDLE = 3,
  // A memory with more pages of its own than this is unmapped. Each would be copied again after every later guest.
  MAX_WRITTEN = (4 << 20) / PAGE,
  // So is one with more pages than this in all, which bounds the process's resident memory.
  MAX_RESIDENT = (20 << 20) / PAGE,
  ENTRIES_PER_READ = 2048,
};

// The bits of an entry of the page map.
static const uint64_t PRESENT = 1ULL << 63, SWAPPED = 1ULL << 62, OF_FILE = 1ULL << 61;

typedef struct memory {
  // snapshot is NULL in a memory that starts as zeros, which is not used again.
  gg_snapshot_t *snapshot;
  uint8_t *base;
  size_t size, capacity, guard;
} memory_t;

struct gg_snapshot {
  int file;
  off_t offset;
  size_t size;

  pthread_mutex_t lock;
  // holders counts the owner, and each memory in use.
  size_t holders, idle_count;
  memory_t *idle[MAX_IDLE];
};

// The snapshot of the component that this thread is instantiating, until its memory is made.
static _Thread_local gg_snapshot_t *awaited;

static int page_map = -1;

static void open_page_map(void) { page_map = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC); }

gg_snapshot_t *gg_snapshot_new(int file, int64_t offset, size_t size) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, open_page_map);
  int own = fcntl(file, F_DUPFD_CLOEXEC, 0);
  gg_snapshot_t *snapshot = own < 0 ? NULL : malloc(sizeof *snapshot);
  if (!snapshot) {
    if (own >= 0) close(own);
    return NULL;
  }
  *snapshot = (gg_snapshot_t){own, offset, size, PTHREAD_MUTEX_INITIALIZER, .holders = 1};
  return snapshot;
}

static void unmap(memory_t *memory) {
  munmap(memory->base - memory->guard, memory->capacity + 2 * memory->guard);
  free(memory);
}

static memory_t *take_idle(gg_snapshot_t *snapshot) {
  pthread_mutex_lock(&snapshot->lock);
  memory_t *memory = snapshot->idle_count > 0 ? snapshot->idle[--snapshot->idle_count] : NULL;
  pthread_mutex_unlock(&snapshot->lock);
  return memory;
}

void gg_snapshot_trim(gg_snapshot_t *snapshot) {
  for (memory_t *memory; (memory = take_idle(snapshot));) unmap(memory);
}

void gg_snapshot_hold(gg_snapshot_t *snapshot) {
  pthread_mutex_lock(&snapshot->lock);
  snapshot->holders++;
  pthread_mutex_unlock(&snapshot->lock);
}

void gg_snapshot_release(gg_snapshot_t *snapshot) {
  pthread_mutex_lock(&snapshot->lock);
  size_t holders = --snapshot->holders;
  pthread_mutex_unlock(&snapshot->lock);
  if (holders > 0) return;
  gg_snapshot_trim(snapshot);
  close(snapshot->file);
  free(snapshot);
}

// Makes a memory what it was when it was mapped, or reports that it cannot be kept.
static bool restore(memory_t *memory) {
  const gg_snapshot_t *snapshot = memory->snapshot;
  if (memory->size > snapshot->size) {
    if (mmap(memory->base + snapshot->size, memory->size - snapshot->size, PROT_NONE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0) == MAP_FAILED) {
      return false;
    }
    memory->size = snapshot->size;
  }
  // A page map that misses this write is not to be believed.
  *(volatile uint8_t *)memory->base = 1;

  uint32_t written[MAX_WRITTEN];
  size_t written_count = 0, resident = 0, pages = snapshot->size / PAGE;
  for (size_t first = 0; first < pages; first += ENTRIES_PER_READ) {
    uint64_t entries[ENTRIES_PER_READ];
    size_t count = pages - first < ENTRIES_PER_READ ? pages - first : ENTRIES_PER_READ;
    off_t at = (off_t)(((uintptr_t)memory->base / PAGE + first) * sizeof *entries);
    if (pread(page_map, entries, count * sizeof *entries, at) != (ssize_t)(count * sizeof *entries)) return false;
    for (size_t i = 0; i < count; i++) {
      if (!(entries[i] & (PRESENT | SWAPPED))) continue;
      resident++;
      if (entries[i] & OF_FILE) continue;
      if (written_count == MAX_WRITTEN) return false;
      written[written_count++] = (uint32_t)(first + i);
    }
  }
  if (written_count == 0 || written[0] != 0 || resident > MAX_RESIDENT) return false;
  for (size_t i = 0, run; i < written_count; i += run) {
    for (run = 1; i + run < written_count && written[i + run] == written[i] + run;) run++;
    size_t at = (size_t)written[i] * PAGE;
    if (pread(snapshot->file, memory->base + at, run * PAGE, snapshot->offset + (off_t)at) != (ssize_t)(run * PAGE)) return false;
  }
  return true;
}

static void on_free(void *env) {
  memory_t *memory = env;
  gg_snapshot_t *snapshot = memory->snapshot;
  bool kept = false;
  if (snapshot && restore(memory)) {
    pthread_mutex_lock(&snapshot->lock);
    kept = snapshot->idle_count < MAX_IDLE;
    if (kept) snapshot->idle[snapshot->idle_count++] = memory;
    pthread_mutex_unlock(&snapshot->lock);
  }
  if (!kept) unmap(memory);
  if (snapshot) gg_snapshot_release(snapshot);
}

static uint8_t *on_get(void *env, size_t *size, size_t *capacity) {
  memory_t *memory = env;
  *size = memory->size;
  *capacity = memory->capacity;
  return memory->base;
}

static bool grow(memory_t *memory, size_t size) {
  if (size > memory->capacity) return false;
  if (mprotect(memory->base + memory->size, size - memory->size, PROT_READ | PROT_WRITE) != 0) return false;
  memory->size = size;
  return true;
}

static wasmtime_error_t *refusal(void) { return wasmtime_error_new("the system has no room for the guest's memory"); }

static wasmtime_error_t *on_grow(void *env, size_t size) { return grow(env, size) ? NULL : refusal(); }

// Machine code checks no bounds: all from the memory's end to that of the guard must fault.
static memory_t *map(gg_snapshot_t *snapshot, size_t size, size_t capacity, size_t guard) {
  memory_t *memory = malloc(sizeof *memory);
  if (!memory) return NULL;
  uint8_t *start = mmap(NULL, capacity + 2 * guard, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) {
    free(memory);
    return NULL;
  }
  *memory = (memory_t){snapshot, start + guard, 0, capacity, guard};
  if (!grow(memory, size) || (snapshot && mmap(memory->base, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED, snapshot->file,
                                               snapshot->offset) == MAP_FAILED)) {
    unmap(memory);
    return NULL;
  }
  return memory;
}

static wasmtime_error_t *on_new(void *env, const wasm_memorytype_t *type, size_t minimum, size_t maximum, size_t reserved, size_t guard,
                                wasmtime_linear_memory_t *result) {
  gg_snapshot_t *snapshot = NULL;
  memory_t *memory = NULL;
  // The engine's heap of exceptions is made here too, and starts empty.
  if (awaited && awaited->size == minimum) {
    snapshot = awaited;
    awaited = NULL;
    memory = take_idle(snapshot);
  }
  if (!memory) memory = map(snapshot, minimum, reserved, guard);
  if (!memory) return refusal();
  if (snapshot) gg_snapshot_hold(snapshot);
  *result = (wasmtime_linear_memory_t){memory, on_get, on_grow, on_free};
  return NULL;
}

void gg_own_memories(wasm_config_t *config) {
  wasmtime_config_memory_init_cow_set(config, false);
  wasmtime_config_host_memory_creator_set(config, &(wasmtime_memory_creator_t){.new_memory = on_new});
}

wasmtime_error_t *gg_instantiate(const wasmtime_component_linker_t *linker, wasmtime_context_t *context,
                                 const wasmtime_component_t *component, gg_snapshot_t *snapshot, wasmtime_component_instance_t *instance) {
  awaited = snapshot;
  wasmtime_error_t *error = wasmtime_component_linker_instantiate(linker, context, component, instance);
  awaited = NULL;
  return error;
}
