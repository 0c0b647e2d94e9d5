// Keeps down the memory of fibers' stacks, each of which takes 384 KiB of a program's, used or not.
#include "ruby.h"

// Ruby would set aside 32 at a time, the first as it starts. It refuses fewer than two.
WRAP(void, fiber_pool_expand, void *pool, size_t) { __real_fiber_pool_expand(pool, 2); }

// The collection before the snapshot shows where the heap is.
static void *heap;

WRAP(void, rb_gc_impl_start, void *space, bool major, bool mark_now, bool sweep_now, bool compact) {
  if (!heap) heap = space;
  __real_rb_gc_impl_start(space, major, mark_now, sweep_now, compact);
}

// The stack of a fiber that was abandoned, as by Enumerator#next, is freed only by a collection, which Ruby does not bring forward for it.
// This returns false if the collection has left the call, and is then called again with the arguments that the caller has kept.
static bool make_room(void) {
  enum { BETWEEN_COLLECTIONS = 32 };
  static unsigned made;
  static bool collecting;
  if (!is_reentered()) collecting = heap && ++made % BETWEEN_COLLECTIONS == 0;
  if (!collecting) return true;
  __real_rb_gc_impl_start(heap, false, true, true, false);
  collecting = is_reentered();
  return !collecting;
}

WRAP(VALUE, fiber_alloc, VALUE class) {
  static VALUE kept;
  if (!is_reentered()) kept = class;
  return make_room() ? __real_fiber_alloc(kept) : RUBY_NIL;
}

WRAP(VALUE, rb_fiber_new, void *function, VALUE enumerator) {
  static void *kept_function;
  static VALUE kept;
  if (!is_reentered()) {
    kept_function = function;
    kept = enumerator;
  }
  return make_room() ? __real_rb_fiber_new(kept_function, kept) : RUBY_NIL;
}
