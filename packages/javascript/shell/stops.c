#include "stops.h"

#include "guest.h"
#include "stack.h"

static JSContext *watched;

[[noreturn]] static void stop(gg_sandbox_feedback_error_kind_t kind) {
  static struct stack stack;
  stack_capture(watched, &stack);
  if (!stack.count) stack.count = JS_GetLastTopLevelAwait(watched, stack.frames);

  gg_sandbox_feedback_program_error_t error = {.kind = kind};
  guest_string_set(&error.message, stack_text(&stack));
  for (const JSFrame *frame = stack.frames; frame < stack.frames + stack.count; frame++) {
    // Code given to eval has no file.
    if (frame->file[0] == '<') continue;
    error.location.is_some = true;
    guest_string_set(&error.location.val.file, frame->file);
    error.location.val.line = frame->line;
    error.location.val.column = frame->column;
    break;
  }
  gg_sandbox_feedback_report_error(&error);
  gg_sandbox_feedback_exit(0);
  __builtin_trap();
}

bool stop_if_late(void) {
  if (!watched || gg_sandbox_feedback_time_left() > 0) return false;
  JSFrame innermost;
  if (JS_GetFrames(watched, &innermost, 1)) stop(GG_SANDBOX_FEEDBACK_ERROR_KIND_TIMEOUT);
  return true;
}

void stop_out_of_memory(void) { stop(GG_SANDBOX_FEEDBACK_ERROR_KIND_OUT_OF_MEMORY); }

// Told -1, the engine asks again at its next branch or call.
static int interrupt(JSContext *, void *) { return stop_if_late() ? -1 : 0; }

void stops_watch(JSContext *ctx) {
  watched = ctx;
  JS_SetInterruptHandler(JS_GetRuntime(ctx), interrupt, NULL);
}
