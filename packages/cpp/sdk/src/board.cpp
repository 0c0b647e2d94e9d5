#include <gg/board.hpp>

#include "call.hpp"
#include "take.hpp"

namespace gg::board {

using wire::take;

static_assert(static_cast<int>(issue_status::done) == GG_SANDBOX_BOARD_ISSUE_STATUS_DONE,
              "issue_status lists the WIT's statuses in the WIT's order");

namespace {

board_usage usage_of(const gg_sandbox_board_board_usage_t& usage) { return {usage.epics, usage.max_epics, usage.issues, usage.max_issues}; }

} // namespace

std::string created_issue::wait() const { return wait_for_issue(id); }

created_epic create_epic(std::string_view prefix, std::string_view title, std::string_view description) {
  const wire::call call("create_epic");
  const auto created =
      call(gg_sandbox_board_create_epic, call.text("prefix", prefix), call.text("title", title), call.text("description", description));
  return {take(created.id), usage_of(created.board)};
}

created_issue create_issue(std::string_view title, std::string_view in_scope, std::string_view out_of_scope,
                           std::string_view completion_criteria, std::string_view agent, const issue_options& options) {
  const wire::call call("create_issue");
  const auto created =
      call(gg_sandbox_board_create_issue, call.text("title", title), call.text("in_scope", in_scope),
           call.text("out_of_scope", out_of_scope), call.text("completion_criteria", completion_criteria), call.text("agent", agent),
           call.optional_text("description", options.description), call.texts("blocked_by", options.blocked_by),
           call.optional_text("epic_id", options.epic_id), call.texts("reviewers", options.reviewers));
  return {take(created.id), usage_of(created.board)};
}

void update_issue(std::string_view id, const issue_changes& changes) {
  const wire::call call("update_issue");
  call(gg_sandbox_board_update_issue, call.text("id", id), call.optional_text("title", changes.title),
       call.edit("description", changes.description), call.optional_text("in_scope", changes.in_scope),
       call.optional_text("out_of_scope", changes.out_of_scope), call.optional_text("completion_criteria", changes.completion_criteria),
       call.choice<gg_sandbox_board_option_issue_status_t>("status", changes.status, issue_status::done, "issue_status"),
       call.edit("epic_id", changes.epic_id));
}

void set_issue_blocked_by(std::string_view id, const std::vector<std::string>& blocked_by) {
  const wire::call call("set_issue_blocked_by");
  call(gg_sandbox_board_set_issue_blocked_by, call.text("id", id), call.texts("blocked_by", blocked_by));
}

board_usage remove_epic(std::string_view id) {
  const wire::call call("remove_epic");
  return usage_of(call(gg_sandbox_board_remove_epic, call.text("id", id)));
}

board_usage remove_issue(std::string_view id) {
  const wire::call call("remove_issue");
  return usage_of(call(gg_sandbox_board_remove_issue, call.text("id", id)));
}

std::string wait_for_issue(std::string_view id) {
  const wire::call call("wait_for_issue");
  return take(call(gg_sandbox_board_wait_for_issue, call.text("id", id)));
}

} // namespace gg::board
