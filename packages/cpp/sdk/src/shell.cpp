#include <gg/shell.hpp>

#include "call.hpp"
#include "take.hpp"

namespace gg::shell {

namespace {

gg_sandbox_overlap_command_call_t lend(const wire::call& call, std::string_view command, std::optional<double> timeout_secs,
                                       std::optional<std::string_view> input) {
  return {call.text("command", command),
          {timeout_secs.has_value(), timeout_secs.value_or(0)},
          {input.has_value(), call.text("input", input.value_or(""))}};
}

shell_result take(const gg_sandbox_shell_shell_result_t& result) {
  return {wire::take(result.exit_code), wire::take(result.output), result.truncated, wire::take(result.stdout_),
          wire::take(result.stderr_)};
}

progress take(const gg_sandbox_shell_progress_t& result) {
  return {wire::take(result.output), result.running, wire::take(result.exit_code)};
}

} // namespace

shell_result run(std::string_view command, std::optional<double> timeout_secs, std::optional<std::string_view> input) {
  const wire::call call("shell");
  const auto lent = lend(call, command, timeout_secs, input);
  return take(call(gg_sandbox_shell_shell, lent.command, lent.timeout_secs, lent.stdin_));
}

pending_command run_async(std::string_view command, std::optional<double> timeout_secs, std::optional<std::string_view> input) {
  const wire::call call("shell");
  return {call(gg_sandbox_overlap_begin, gg_sandbox_overlap_option_tool_call_t{},
               gg_sandbox_overlap_option_command_call_t{true, lend(call, command, timeout_secs, input)})};
}

shell_result pending_command::get() const { return take(wire::call("shell").ended(call).ran.val); }

int start(std::string_view command) {
  const wire::call call("start");
  return static_cast<int>(call(gg_sandbox_shell_start, call.text("command", command)));
}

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
