#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <gg/core.hpp>

namespace gg {

/// End your work and say how it came out.
///
/// These calls return like any other. The session ends after the program does.
///
/// <ggmodule>session</ggmodule>
namespace session {

/// Declares the task done.
///
/// The rest of the program still runs, and then the session ends.
///
/// \param summary What you did, for whoever set the task.
/// \throws gg::core::api_error `invalid_argument` if the summary is empty.
///
/// <ggop>session.finish</ggop>
void finish(std::string_view summary);

/// Declares that you cannot do the task.
///
/// The rest of the program still runs, and then the session ends. What you changed stays.
///
/// \param reason What stopped you, and what you did get done.
/// \throws gg::core::api_error `invalid_argument` if the reason is empty.
///
/// <ggop>session.give_up</ggop>
void give_up(std::string_view reason);

/// Ends a review by accepting the work.
///
/// \throws gg::core::api_error `unavailable` if you are not a reviewer.
///
/// <ggop>session.approve</ggop>
void approve();

/// Ends a review by sending the work back with a list of changes.
///
/// \code
/// gg::session::request_changes({"Handle an empty input.", "Add a test for it."});
/// \endcode
///
/// \param items The changes that you want, one to a string. Blank ones are dropped.
/// \throws gg::core::api_error `invalid_argument` if no item is left, and `unavailable` if you are not a reviewer.
///
/// <ggop>session.request_changes</ggop>
void request_changes(const std::vector<std::string>& items);

} // namespace session
} // namespace gg
