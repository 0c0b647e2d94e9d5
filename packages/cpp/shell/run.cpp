// The `run` export: what crt1 does for a native program, with static constructors inside the try.
#include <cstdio>
#include <cstdlib>
#include <unistd.h>

#include "exceptions.hpp"
#include "guest.h"

extern "C" {

void __wasm_call_ctors();
void __wasm_call_dtors();
int __main_argc_argv(int, char **);
extern const char *__wasilibc_cwd;

// clang names `int main()` so, which replaces this. libc's would ask WASI for arguments that a guest never has.
[[gnu::weak]] int __main_void() {
  static char name[] = "main";
  static char *arguments[] = {name, nullptr};
  return __main_argc_argv(1, arguments);
}

// Never called. libc heeds the working directory only where chdir is in the link, and a call would make every
// program carry the file system's code.
int gg_shell_link_chdir(const char *path) { return chdir(path); }

void gg_free_bytes(void *bytes, size_t) { std::free(bytes); }

void exports_guest_run(guest_string_t *, guest_list_code_module_t *) {
  const char *directory = std::getenv("PWD");
  __wasilibc_cwd = directory ? directory : "/workspace";
  // A trap or a timeout leaves no chance to flush.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  gg_shell::install_handlers();
  try {
    __wasm_call_ctors();
    int status = __main_void();
    __wasm_call_dtors();
    if (status != 0) gg_sandbox_feedback_exit(status);
  } catch (...) {
    gg_shell::report_current_exception("uncaught");
  }
}
}
