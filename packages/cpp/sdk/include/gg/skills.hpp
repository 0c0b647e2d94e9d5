#pragma once

#include <string>
#include <string_view>

#include <gg/core.hpp>

namespace gg {

/// Take up the instructions and code that were prepared for a kind of work.
///
/// <ggmodule>skills</ggmodule>
namespace skills {

/// Puts a skill's instructions in your context for good, and loads its code.
///
/// If it has a module, you are shown its functions. For a skill named `csv-tools`, later programs write
/// `import lib.csv_tools;` and find them in the namespace `lib::csv_tools`. If it has an on-use script, that runs after
/// your program, on every read.
///
/// \param name The skill's name, as it was listed to you.
/// \returns The instructions, which you need not open as a view. If the code does not compile, the errors follow them.
/// \throws gg::core::api_error `not_found` if there is no such skill. The message lists those that there are.
///
/// <ggop>skills.read_skill</ggop>
std::string read_skill(std::string_view name);

} // namespace skills
} // namespace gg
