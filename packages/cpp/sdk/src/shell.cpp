#include <gg/shell.hpp>

#include "call.hpp"
#include "take.hpp"

namespace gg::shell {

shell_result run(std::string_view command, std::optional<double> timeout_secs, std::optional<std::string_view> input) {
  const wire::call call("shell");
  const auto result =
      call(gg_sandbox_shell_shell, call.text("command", command), guest_option_f64_t{timeout_secs.has_value(), timeout_secs.value_or(0)},
           guest_option_string_t{input.has_value(), call.text("input", input.value_or(""))});
  return {wire::take(result.exit_code), wire::take(result.output), result.truncated, wire::take(result.stdout_),
          wire::take(result.stderr_)};
}

int start(std::string_view command) {
  const wire::call call("start");
  return static_cast<int>(call(gg_sandbox_shell_start, call.text("command", command)));
}

namespace {

progress take(const gg_sandbox_shell_progress_t& result) {
  return {wire::take(result.output), result.running, wire::take(result.exit_code)};
}

} // namespace

progress read(int id, const wait_options& options) {
  const wire::call call("read");
  return take(call(gg_sandbox_shell_read, call.count("id", id).val, call.optional_text("until", options.until),
                   guest_option_f64_t{options.timeout_secs.has_value(), options.timeout_secs.value_or(0)}));
}

progress stop(int id) {
  const wire::call call("stop");
  return take(call(gg_sandbox_shell_stop, call.count("id", id).val));
}

} // namespace gg::shell
