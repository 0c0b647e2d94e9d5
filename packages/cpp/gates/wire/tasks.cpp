#include <gg/tasks.hpp>

int main() {
  using gg::tasks::task_status;
  gg::tasks::add_task("plan", "Plan it");
  gg::tasks::add_task("build", "Build it", {.description = "Two parts", .blocked_by = {"plan"}});
  gg::tasks::add_task("ship", "Ship it", {.blocked_by = {"plan", "build"}});
  gg::tasks::update_task("plan", {.title = "Plan it well"});
  gg::tasks::update_task("plan", {.description = "In détail", .status = task_status::in_progress});
  gg::tasks::update_task("plan", {.description = gg::core::clear{}, .status = task_status::done});
  gg::tasks::update_task("plan", {.description = "", .status = task_status::pending});
  gg::tasks::set_blocked_by("ship", {"build"});
  gg::tasks::set_blocked_by("ship", {});
  gg::tasks::complete_task("build");
  gg::tasks::remove_task("ship");
}
