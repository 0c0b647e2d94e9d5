// The author's frames, in the form that an error's stack has.
#ifndef GG_STACK_H
#define GG_STACK_H

#include "quickjs.h"

enum { STACK_FRAMES = 10 };

struct stack {
  JSFrame frames[STACK_FRAMES];
  int count;
};

void stack_capture(JSContext *ctx, struct stack *stack);
// Returns a line for each frame, in a buffer that the next call overwrites. It allocates nothing.
const char *stack_text(const struct stack *stack);

#endif
