#include <gg/board.hpp>

int main() {
  using gg::board::issue_status;
  gg::board::create_epic("auth", "Signing in", "All about the café's accounts");
  gg::board::create_issue("Store users", "The table", "The form", "It migrates", "builder");
  gg::board::create_issue("Add the form", "The page", "The styles", "It submits", "builder",
                          {.description = "Two fields", .blocked_by = {"ISSUE-1"}, .epic_id = "AUTH", .reviewers = {"critic", "tester"}});
  gg::board::update_issue("AUTH-1", {.title = "Add a form"});
  gg::board::update_issue("AUTH-1", {.description = "In détail",
                                     .in_scope = "The view",
                                     .out_of_scope = "The theme",
                                     .completion_criteria = "It posts",
                                     .status = issue_status::in_progress,
                                     .epic_id = gg::core::clear{}});
  gg::board::update_issue("AUTH-1", {.description = gg::core::clear{}, .status = issue_status::open, .epic_id = "AUTH"});
  gg::board::set_issue_blocked_by("AUTH-1", {});
  gg::board::set_issue_blocked_by("ISSUE-1", {"AUTH-1"});
  gg::board::wait_for_issue("ISSUE-1");
  gg::board::update_issue("AUTH-1", {.status = issue_status::done});
  gg::board::remove_epic("AUTH");
  gg::board::remove_issue("ISSUE-1");
}
