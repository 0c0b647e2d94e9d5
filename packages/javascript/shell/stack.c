#include "stack.h"

#include <stdio.h>

void stack_capture(JSContext *ctx, struct stack *stack) { stack->count = JS_GetFrames(ctx, stack->frames, STACK_FRAMES); }

const char *stack_text(const struct stack *stack) {
  // A line is a frame's two names, and less than 64 bytes more.
  static char text[STACK_FRAMES * (sizeof(JSFrame) + 64)];
  size_t length = 0;
  text[0] = '\0';
  for (const JSFrame *frame = stack->frames; frame < stack->frames + stack->count; frame++) {
    length += snprintf(text + length, sizeof text - length, "    at %s (%s:%d:%d)\n", frame->function[0] ? frame->function : "<anonymous>",
                       frame->file, frame->line, frame->column);
  }
  return text;
}
