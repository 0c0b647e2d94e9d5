// Stops a program at its limits, while its line is still known.
#include <stdlib.h>

#include "ruby.h"

[[clang::import_module("gg:sandbox/feedback"), clang::import_name("time-left")]] uint64_t time_left(void);

enum {
  // The clock is read about once a millisecond, and at least once in this many steps.
  PACE_NS = 1000000,
  MAX_STEPS = 8192,
  // RESERVE is freed to make room for a report. Its pages are never touched.
  RESERVE = MIB,
  // MAX_DEPTH is how much of Ruby's C stack a program may use. The engine's own stack, which nothing here can measure, is full
  // at 714 KiB of it in the worst of eleven kinds of recursion.
  MAX_DEPTH = 560 << 10,
  MARGIN = 16 << 10,
};

static void *volatile reserve;
static bool stopping;

void keep_reserve(void) { reserve = malloc(RESERVE); }

// The report runs on top of whatever was interrupted, which a collection could not scan. It ends the program.
[[noreturn]] static void stop(const char *report) {
  if (!stopping) {
    stopping = true;
    rb_gc_disable_no_rest();
    free(reserve);
    evaluate(report);
  }
  __builtin_trap();
}

void stop_for_memory(void) { stop("GGShell::Report.stop(:out_of_memory)"); }

// Ruby's own error has no backtrace.
WRAP(void, rb_memerror, void) { stop_for_memory(); }

// WASI has no timer that interrupts, so the builder has the interpreter call this after as many steps as it last returned.
EXPORT("tick") uint32_t tick(void) {
  static uint64_t steps = 256, before;
  if (!hosted || stopping || is_reentered()) return steps;
  const uint64_t left = time_left();
  if (!left) stop("GGShell::Report.stop(:timeout)");
  if (before > left) {
    const uint64_t paced = steps * PACE_NS / (before - left) + 1, most = 2 * steps < MAX_STEPS ? 2 * steps : MAX_STEPS;
    steps = paced < most ? paced : most;
  }
  before = left;
  return steps;
}

WRAP(int, rb_ec_stack_check, void *context) {
  const uintptr_t pointer = rb_wasm_get_stack_pointer();
  if (stopping || pointer < STACK_TOP - MAX_DEPTH) return !stopping;
  // Ruby's own check is for a fiber's stack, which lies in the heap. rescue.c needs more room at its end than that leaves.
  rb_wasm_set_stack_pointer(pointer - MARGIN);
  const int is_full = __real_rb_ec_stack_check(context);
  rb_wasm_set_stack_pointer(pointer);
  return is_full;
}

// Without a stack for signals, Ruby would give the error no backtrace.
WRAP(void, ec_stack_overflow, void *context, int) { __real_ec_stack_overflow(context, true); }

// As it starts, Ruby maps 16 MiB for a cache of instance variables' places, which it can do without.
WRAP(void *, mmap, void *address, size_t length, int access, int flags, int file, int64_t offset) {
  return !hosted && length >= (size_t)8 * MIB ? (void *)-1 : __real_mmap(address, length, access, flags, file, offset);
}
