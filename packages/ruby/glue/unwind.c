// Ruby saves its whole call stack into a buffer of a few KiB at each collection, setjmp and change of fiber, and traps if that is too
// small, as it is some 50 blocks deep. Here it is saved into a large one, and then moved to Ruby's or, if too large, kept in pieces.
// Stacks share the pieces of their outer calls: 300 nested calls of Hash#each would otherwise keep some 30 MB.
#include <stdlib.h>
#include <string.h>

#include "ruby.h"

enum {
  PIECE = 1024,
  // A buffer lies this near the start of what Ruby allocates for it. Those are freed newest first, but for a few.
  NEAR = 16,
  FEW = 8,
};

// The outermost call is saved last.
struct buffer {
  char *top, *end;
};

struct piece {
  struct piece *outer;
  size_t users;
  char bytes[PIECE];
};

struct stack {
  struct stack *older;
  const struct buffer *owner;
  size_t size;
  struct piece *innermost;
  // What is left over after whole pieces.
  char rest[];
};

static char *const scratch = (char *)SCRATCH_START;
static struct stack *stacks;
// The pieces of the stack that was kept last, outermost first. This is a user of its innermost.
static struct piece *latest[(SCRATCH_END - SCRATCH_START) / PIECE];
static size_t latest_count;
static struct buffer *saving, room;
static const struct buffer *in_scratch;
// A collection comes straight back, and may not report that memory ran out. A longjmp never comes back.
static enum { LASTING, COLLECTION, LONGJMP } next_purpose, purpose;

void __real_free(void *memory);

static void *allocate(size_t size) {
  void *memory = malloc(size);
  if (!memory) stop_for_memory();
  return memory;
}

static void release(struct piece *piece) {
  while (piece && !--piece->users) {
    struct piece *outer = piece->outer;
    __real_free(piece);
    piece = outer;
  }
}

// Drops the stack of a buffer that lies within NEAR bytes of an address, if it is among the newest.
static void drop(const void *address, size_t among) {
  for (struct stack **link = &stacks; *link && among--; link = &(*link)->older) {
    struct stack *stack = *link;
    if ((uintptr_t)stack->owner - (uintptr_t)address < NEAR) {
      *link = stack->older;
      release(stack->innermost);
      __real_free(stack);
      return;
    }
  }
}

WRAP(void, free, void *memory) {
  if (stacks) drop(memory, FEW);
  __real_free(memory);
}

static bool holds(const struct piece *piece, const char *bytes) {
  // Frames are made of 32-bit words, and Ruby's memcmp takes a byte at a time.
  const uint32_t *kept = (const uint32_t *)piece->bytes, *given = (const uint32_t *)bytes;
  uint32_t difference = 0;
  for (size_t i = 0; i < PIECE / sizeof *kept; i++) difference |= kept[i] ^ given[i];
  return !difference;
}

// Keeps the stack that is in the scratch, in place of any that the buffer had.
static void keep(const struct buffer *owner, size_t size) {
  drop(owner, SIZE_MAX);
  struct piece *before = latest_count ? latest[latest_count - 1] : nullptr;
  const size_t count = size / PIECE;
  size_t i = 0;
  while (i < count && i < latest_count && holds(latest[i], scratch + size - (i + 1) * PIECE)) i++;
  for (; i < count; i++) {
    struct piece *piece = latest[i] = allocate(sizeof *piece);
    piece->outer = i ? latest[i - 1] : nullptr;
    piece->users = 0;
    if (piece->outer) piece->outer->users++;
    memcpy(piece->bytes, scratch + size - (i + 1) * PIECE, PIECE);
  }
  struct stack *stack = allocate(sizeof *stack + size % PIECE);
  *stack = (struct stack){stacks, owner, size, count ? latest[count - 1] : nullptr};
  memcpy(stack->rest, scratch, size % PIECE);
  if (stack->innermost) stack->innermost->users += 2;
  stacks = stack;
  latest_count = count;
  release(before);
}

WRAP(void, rb_wasm_scan_locals, void *scan) {
  if (!is_reentered()) next_purpose = COLLECTION;
  __real_rb_wasm_scan_locals(scan);
}

WRAP(void, _rb_wasm_longjmp, void *target, int value) {
  if (!is_reentered()) next_purpose = LONGJMP;
  __real__rb_wasm_longjmp(target, value);
}

WRAP(void, asyncify_start_unwind, struct buffer *buffer) {
  purpose = next_purpose;
  next_purpose = LASTING;
  saving = purpose == LONGJMP ? nullptr : buffer;
  room = *buffer;
  in_scratch = nullptr;
  *buffer = (struct buffer){scratch, (char *)SCRATCH_END};
  __real_asyncify_start_unwind(buffer);
}

WRAP(void, asyncify_stop_unwind, void) {
  __real_asyncify_stop_unwind();
  struct buffer *buffer = saving;
  if (!buffer) return;
  saving = nullptr;
  const size_t size = buffer->top - scratch;
  // A fiber's buffer is not set up again, so once it has outgrown its room it has none.
  if (room.end > (char *)SCRATCH_END && size <= (size_t)(room.end - room.top)) {
    memcpy(room.top, scratch, size);
    *buffer = (struct buffer){room.top + size, room.end};
    return;
  }
  if (purpose == LASTING) keep(buffer, size);
  buffer->end = buffer->top;
  in_scratch = buffer;
}

WRAP(void, asyncify_start_rewind, struct buffer *buffer) {
  if (buffer->end <= (char *)SCRATCH_END && buffer != in_scratch) {
    const struct stack *stack = stacks;
    while (stack && stack->owner != buffer) stack = stack->older;
    if (!stack) __builtin_trap();
    char *to = (char *)memcpy(scratch, stack->rest, stack->size % PIECE) + stack->size % PIECE;
    for (const struct piece *piece = stack->innermost; piece; piece = piece->outer, to += PIECE) memcpy(to, piece->bytes, PIECE);
    in_scratch = buffer;
  }
  __real_asyncify_start_rewind(buffer);
}
