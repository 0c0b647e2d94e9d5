#include <gg/tasks.hpp>

#include "call.hpp"

namespace gg::tasks {

static_assert(static_cast<int>(task_status::done) == GG_SANDBOX_TASKS_TASK_STATUS_DONE,
              "task_status lists the WIT's statuses in the WIT's order");

task_usage add_task(std::string_view id, std::string_view title, const task_options& options) {
  const wire::call call("add_task");
  const auto usage = call(gg_sandbox_tasks_add_task, call.text("id", id), call.text("title", title),
                          call.optional_text("description", options.description), call.texts("blocked_by", options.blocked_by));
  return {usage.count, usage.max_tasks};
}

void update_task(std::string_view id, const task_changes& changes) {
  const wire::call call("update_task");
  call(gg_sandbox_tasks_update_task, call.text("id", id), call.optional_text("title", changes.title),
       call.edit("description", changes.description),
       call.choice<gg_sandbox_tasks_option_task_status_t>("status", changes.status, task_status::done, "task_status"));
}

void set_blocked_by(std::string_view id, const std::vector<std::string>& blocked_by) {
  const wire::call call("set_blocked_by");
  call(gg_sandbox_tasks_set_blocked_by, call.text("id", id), call.texts("blocked_by", blocked_by));
}

void complete_task(std::string_view id) {
  const wire::call call("complete_task");
  call(gg_sandbox_tasks_complete_task, call.text("id", id));
}

task_usage remove_task(std::string_view id) {
  const wire::call call("remove_task");
  const auto usage = call(gg_sandbox_tasks_remove_task, call.text("id", id));
  return {usage.count, usage.max_tasks};
}

} // namespace gg::tasks
