// The guest's exports.
#include <string.h>

#include "ruby.h"

struct string {
  const char *start;
  size_t length;
};

void __wasm_export_rb_abi_guest_ruby_init(const struct string *arguments, size_t count);
const struct {
  int value, state;
} *__wasm_export_rb_abi_guest_rb_eval_string_protect(const char *source, size_t length);
void __wasilibc_deinitialize_environ(void);
void __wasilibc_initialize_environ(void);

bool hosted;
static struct string given[2];

void evaluate(const char *source) {
  if (__wasm_export_rb_abi_guest_rb_eval_string_protect(source, strlen(source))->state) __builtin_trap();
}

static void read_environment(void) {
  __wasilibc_deinitialize_environ();
  __wasilibc_initialize_environ();
}

static VALUE arguments_of_run(VALUE) { return rb_str_new(given, sizeof given); }

static VALUE is_writing(VALUE) { return has_files_open_to_write() ? RUBY_TRUE : RUBY_FALSE; }

#define ARGUMENT(text) {text, sizeof(text)}

EXPORT("boot") void boot(void) {
  static const struct string arguments[] = {ARGUMENT("ruby"), ARGUMENT("-EUTF-8"), ARGUMENT("--disable-gems"), ARGUMENT("-e_=0")};
  read_environment();
  embed_files();
  __wasm_export_rb_abi_guest_ruby_init(arguments, sizeof arguments / sizeof *arguments);

  rb_gc_disable_no_rest();
  const VALUE host = rb_define_module("GGHost");
  define_bindings(host);
  rb_define_singleton_method(host, "arguments", (void *)arguments_of_run, 0);
  rb_define_singleton_method(host, "writing?", (void *)is_writing, 0);
  rb_gc_enable();

  keep_reserve();
  evaluate("begin; require '/gg_shell/boot'; rescue Exception; warn $!.full_message; raise; end");
}

EXPORT("run") void run(const char *program, size_t length, const char *modules, size_t count) {
  given[0] = (struct string){program, length};
  given[1] = (struct string){modules, count};
  read_environment();
  mount_files();
  hosted = true;
  evaluate("GGShell::Program.main");
}
