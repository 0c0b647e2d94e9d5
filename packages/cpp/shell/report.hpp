// Tells the host why the program stopped.
#pragma once

#include <optional>
#include <string_view>

#include "guest.h"

namespace gg_shell {

// A failure as bare facts. The host demangles the type and words the rest, so no program links the code for that.
struct failure {
  // One of the events that go/internal/arms/cpp/report.go knows.
  std::string_view event;
  // The mangled type of an exception.
  std::string_view type = {};
  // Any bytes.
  std::string_view text = {};
  gg_sandbox_feedback_error_kind_t kind = GG_SANDBOX_FEEDBACK_ERROR_KIND_OTHER;
  std::optional<gg_sandbox_core_error_code_t> code = {};
  // The exception whose throw is the place of the failure. If null, the place is the current call stack.
  const void *thrown = nullptr;
};

// Has the host keep the current call stack as the place where `thrown` was thrown.
void mark(const void *thrown);

// Never allocates, so it works on an exhausted heap.
void report(const failure &);

// Reports a failure and ends the program without unwinding.
[[noreturn]] void stop(const failure &);

} // namespace gg_shell
