// Follows exceptions from their throw to the report of one that nothing caught.
#pragma once

#include <string_view>

namespace gg_shell {

// Makes std::terminate and an exhausted heap report themselves.
void install_handlers();

// Reports the exception that the caller is handling.
void report_current_exception(std::string_view event);

} // namespace gg_shell
