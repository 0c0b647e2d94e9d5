#include "exceptions.hpp"

#include <charconv>
#include <cxxabi.h>
#include <exception>
#include <gg/core.hpp>
#include <iterator>
#include <new>
#include <string>
#include <typeinfo>

#include "report.hpp"

namespace gg_shell {
namespace {

// Tells a heap that ran out from a std::bad_alloc that the program threw itself.
struct heap_exhausted : std::bad_alloc {};

// The exceptions that are unwinding, outermost first. One that hits a noexcept function is never caught in
// WebAssembly, so the terminate handler finds it nowhere else.
void *unwinding[16];

void start_unwinding(void *thrown) {
  if (size_t depth = std::uncaught_exceptions(); depth < std::size(unwinding)) unwinding[depth] = thrown;
}

void *current_exception() {
  void *thrown = abi::__cxa_current_primary_exception();
  abi::__cxa_decrement_exception_refcount(thrown);
  return thrown;
}

[[noreturn]] void on_terminate() {
  if (size_t depth = std::uncaught_exceptions(); depth > 0 && depth <= std::size(unwinding) && unwinding[depth - 1]) {
    try {
      abi::__cxa_rethrow_primary_exception(unwinding[depth - 1]);
    } catch (...) {
      report_current_exception("escaped");
    }
  } else if (current_exception()) {
    report_current_exception("terminated");
  }
  stop({.event = "terminate"});
}

} // namespace

void install_handlers() {
  std::set_terminate(on_terminate);
  std::set_new_handler([] { throw heap_exhausted(); });
}

void report_current_exception(std::string_view event) {
  failure what = {.event = event, .type = abi::__cxa_current_exception_type()->name(), .thrown = current_exception()};
  char digits[12];
  try {
    throw;
  } catch (const heap_exhausted &) {
    what.event = "bad_alloc";
    what.kind = GG_SANDBOX_FEEDBACK_ERROR_KIND_OUT_OF_MEMORY;
  } catch (const gg::core::api_error &error) {
    what.kind = GG_SANDBOX_FEEDBACK_ERROR_KIND_API_FAILURE;
    what.code = static_cast<gg_sandbox_core_error_code_t>(error.code());
    what.text = error.what();
  } catch (const std::exception &error) {
    what.text = error.what();
  } catch (const std::string &text) {
    what.text = text;
  } catch (const char *text) {
    what.text = text ? text : "";
  } catch (const int &number) {
    what.text = {digits, std::to_chars(digits, std::end(digits), number).ptr};
  } catch (...) {
    // The type is all that can be said of it.
  }
  report(what);
}

} // namespace gg_shell

// The linker's --wrap sends every throw through these.
extern "C" {

using destructor = void *(*)(void *);

[[noreturn]] void __real___cxa_throw(void *, std::type_info *, destructor);
[[noreturn]] void __wrap___cxa_throw(void *thrown, std::type_info *type, destructor destroy) {
  gg_shell::mark(thrown);
  gg_shell::start_unwinding(thrown);
  __real___cxa_throw(thrown, type, destroy);
}

// std::make_exception_ptr creates an exception without throwing it.
void *__real___cxa_init_primary_exception(void *, std::type_info *, destructor);
void *__wrap___cxa_init_primary_exception(void *thrown, std::type_info *type, destructor destroy) {
  gg_shell::mark(thrown);
  return __real___cxa_init_primary_exception(thrown, type, destroy);
}

[[noreturn]] void __real___cxa_rethrow();
[[noreturn]] void __wrap___cxa_rethrow() {
  gg_shell::start_unwinding(gg_shell::current_exception());
  __real___cxa_rethrow();
}

void __real___cxa_rethrow_primary_exception(void *);
void __wrap___cxa_rethrow_primary_exception(void *thrown) {
  gg_shell::start_unwinding(thrown);
  __real___cxa_rethrow_primary_exception(thrown);
}
}
