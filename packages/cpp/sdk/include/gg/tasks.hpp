#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gg/core.hpp>

namespace gg {

/// Plan your work as a list of tasks that stays in your context.
///
/// The list is yours alone, and outlasts a compaction. A task is ready once all that block it are done. A call that
/// fails changes nothing.
///
/// <ggmodule>tasks</ggmodule>
namespace tasks {

/// How far a task has come.
enum class task_status {
  /// Not begun.
  pending,
  /// Being worked on.
  in_progress,
  /// Finished, so that it blocks nothing.
  done,
};

/// How full the task list is.
struct task_usage {
  /// How many tasks it holds, finished ones included.
  std::size_t count;
  /// How many it may hold.
  std::size_t max_tasks;
};

/// What a new task may have besides its title.
struct task_options {
  /// Details, shown under the title. At most 4,096 characters.
  std::optional<std::string> description;
  /// The ids of the tasks that must be done first. Each must exist already.
  std::vector<std::string> blocked_by;
};

/// What to change in a task. A field that is left out stays as it is.
struct task_changes {
  /// The new title.
  std::optional<std::string> title;
  /// The new description as a string, or `gg::core::clear{}` to remove it.
  core::edit description;
  /// The new status.
  std::optional<task_status> status;
};

/// Adds a pending task to your list.
///
/// \code
/// gg::tasks::add_task("parse", "Write the parser");
/// gg::tasks::add_task("test", "Test the parser", {.description = "Cover empty input.", .blocked_by = {"parse"}});
/// \endcode
///
/// \param id A short name of your choice, by which the other calls find the task. At most 128 characters.
/// \param title What is to be done, in at most 512 characters.
/// \param options Its description and its blockers.
/// \throws gg::core::api_error `invalid_argument` if the id or the title is blank, `conflict` if the id is taken or the
/// task would block itself, `not_found` if a blocker does not exist, and `limit_exceeded` if the list is full or a text
/// is too long.
///
/// <ggop>tasks.add_task</ggop>
task_usage add_task(std::string_view id, std::string_view title, const task_options& options = {});

/// Changes a task's title, description or status.
///
/// \code
/// gg::tasks::update_task("parse", {.status = gg::tasks::task_status::in_progress});
/// gg::tasks::update_task("test", {.title = "Test it all", .description = gg::core::clear{}});
/// \endcode
///
/// \param id The task's id.
/// \param changes The fields to change, of which there must be one at least.
/// \throws gg::core::api_error `invalid_argument` if no change is given or the title is blank, `not_found` if there is
/// no such task, and `limit_exceeded` if a text is too long.
///
/// <ggop>tasks.update_task</ggop>
void update_task(std::string_view id, const task_changes& changes);

/// Replaces the set of tasks that must be done before a task.
///
/// \param id The task that waits.
/// \param blocked_by The ids of all the tasks that it waits for. An empty list unblocks it.
/// \throws gg::core::api_error `not_found` if the task or a blocker does not exist, and `conflict` if tasks would wait
/// for each other in a cycle.
///
/// <ggop>tasks.set_blocked_by</ggop>
void set_blocked_by(std::string_view id, const std::vector<std::string>& blocked_by);

/// Marks a task done.
///
/// It stays on the list, and no longer holds up the tasks that it blocked.
///
/// \param id The task's id.
/// \throws gg::core::api_error `not_found` if there is no such task.
///
/// <ggop>tasks.complete_task</ggop>
void complete_task(std::string_view id);

/// Takes a task off the list, and out of every other task's blockers.
///
/// \param id The task's id.
/// \throws gg::core::api_error `not_found` if there is no such task.
///
/// <ggop>tasks.remove_task</ggop>
task_usage remove_task(std::string_view id);

} // namespace tasks
} // namespace gg
