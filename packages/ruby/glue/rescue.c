// Mends three leaks in how this Ruby catches a jump, each of which would end a long loop that breaks, rescues or abandons a fiber.
#include <stdlib.h>

#include "ruby.h"

enum {
  ALIGNMENT = 16,
  // SLOT holds the last fields of a jump buffer. FRAMES is more than it and the interpreter's two outermost frames take.
  SLOT = 32,
  FRAMES = 256,
  FIBER_STACK = 256 << 10,
};

static bool entering;
// The first block that runs shows it.
static size_t jump_buffer_size;

// A jump buffer of a fiber's. Its place in the struct tells it from all that malloc gives.
static struct held {
  struct held *older, **link;
  uintptr_t stack_pointer;
  char buffer[];
} *newest;

enum { HELD = offsetof(struct held, buffer) };

static void *hold(uintptr_t stack_pointer) {
  struct held *held = malloc(sizeof *held + jump_buffer_size);
  if (!held) stop_for_memory();
  held->stack_pointer = stack_pointer;
  held->link = &newest;
  held->older = newest;
  if (newest) newest->link = &held->older;
  return (newest = held)->buffer;
}

static void release(struct held *held) {
  *held->link = held->older;
  if (held->older) held->older->link = held->link;
  free(held);
}

// A fiber that is collected before it ends never frees its buffers. They go when another begins on its stack.
WRAP(void, fiber_entry, void *from, void *to) {
  const uintptr_t top = rb_wasm_get_stack_pointer();
  for (struct held *held = is_reentered() ? nullptr : newest, *older; held; held = older) {
    older = held->older;
    if (top - held->stack_pointer < FIBER_STACK) release(held);
  }
  __real_fiber_entry(from, to);
}

WRAP(VALUE, rb_vm_exec, void *context) {
  if (!is_reentered()) entering = true;
  return __real_rb_vm_exec(context);
}

// Each time C calls a block, the interpreter first allocates a jump buffer of over 12 KiB, and it loses that if a jump passes through. It uses
// only the buffer's last fields, and the middle as it jumps. So those fields go on the stack, and the middle falls where the jump leaves.
WRAP(void *, ruby_xmalloc, size_t size) {
  if (!entering && (size != jump_buffer_size || is_reentered())) return __real_ruby_xmalloc(size);
  const uintptr_t top = rb_wasm_get_stack_pointer();
  if (!entering) return top > STACK_TOP ? hold(top) : __real_ruby_xmalloc(size);
  if (-size % ALIGNMENT == 0 || -size % ALIGNMENT == HELD) __builtin_trap();
  jump_buffer_size = size;
  entering = false;
  rb_wasm_set_stack_pointer(top - SLOT);
  return (void *)(top - size);
}

// Only the buffers above are out of line.
WRAP(void, ruby_xfree, void *memory) {
  const uintptr_t misalignment = is_reentered() ? 0 : (uintptr_t)memory % ALIGNMENT;
  if (misalignment == HELD) release((struct held *)((char *)memory - HELD));
  if (!misalignment) __real_ruby_xfree(memory);
}

// After a rescue it leaves its stack pointer where the error was raised. The context lies in the frame that goes on.
WRAP(void, vm_exec_bottom_rescue, void *context) {
  const uintptr_t needed = ((uintptr_t)context - FRAMES) & -ALIGNMENT;
  if (!is_reentered() && rb_wasm_get_stack_pointer() < needed) rb_wasm_set_stack_pointer(needed);
  __real_vm_exec_bottom_rescue(context);
}
