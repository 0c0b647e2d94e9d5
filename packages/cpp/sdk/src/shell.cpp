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

} // namespace gg::shell
