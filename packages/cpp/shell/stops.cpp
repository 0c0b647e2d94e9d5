// The ways that libc and the C++ runtime end a program, each replaced by one that tells the host.
#include <cstdlib>

#include "report.hpp"

extern "C" {

// exit, _Exit and quick_exit all end here. WASI would keep one bit of the status.
[[noreturn]] void __wrap___wasi_proc_exit(int status) {
  gg_sandbox_feedback_exit(status);
  __builtin_trap();
}

[[noreturn]] void __wrap_abort() { gg_shell::stop({.event = "abort"}); }

[[noreturn]] void __assert_fail(const char *expression, const char *, int, const char *) {
  gg_shell::stop({.event = "assert", .text = expression});
}

// libc++abi's own would link printf into every program. Only its default terminate handler, which the shell
// replaces, has arguments to format.
[[noreturn]] void __abort_message(const char *text, ...) { gg_shell::stop({.event = "runtime", .text = text}); }

// The host's way to allocate a result in the guest.
[[clang::export_name("cabi_realloc")]] void *cabi_realloc(void *old, size_t, size_t alignment, size_t size) {
  if (size == 0) return reinterpret_cast<void *>(alignment);
  void *block = std::realloc(old, size);
  // No import may be called from here, so the host knows this trap by the function that it is in.
  if (!block) __builtin_trap();
  return block;
}
}
