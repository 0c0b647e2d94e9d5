// The root of the gates' run, in which a child ends with the status that its brief names.
#include <cassert>
#include <gg.hpp>

template <class Call> std::string refusal(Call call) {
  try {
    call();
  } catch (const gg::core::api_error& e) {
    return e.operation() + ": " + e.message();
  }
  return "succeeded";
}

void board() {
  using namespace gg::board;
  const created_epic epic = create_epic("auth", "Signing in", "Accounts");
  assert(epic.id == "AUTH" && epic.board.epics == 1 && epic.board.issues == 0);
  create_issue("Store", "In", "Out", "Done", "builder");
  const created_issue issue = create_issue("Form", "In", "Out", "Done", "builder", {.epic_id = epic.id});
  assert(issue.id == "AUTH-1" && issue.board.epics == 1 && issue.board.max_epics == 50);
  assert(issue.board.issues == 2 && issue.board.max_issues == 2000);
  assert(issue.wait().contains("AUTH-1"));
  assert(refusal([&] { update_issue(issue.id, {.status = issue_status(3)}); }) == "update_issue: status is not one of issue_status's values");
  assert(remove_epic(epic.id).epics == 0 && remove_issue(issue.id).issues == 1);
}

void delegation() {
  using namespace gg::delegation;
  const agent_handle child = spawn_subagent("critic", {.prompt = "Judge the café."});
  assert(child.id == "root.1" && child.slot == "critic" && child.model_id == "critic-model");
  const auto first = wait_for_subagents({child.id});
  assert(first.size() == 1 && first[0].id == child.id && first[0].status == agent_status::completed);
  assert(first[0].summary == "Judge the café.");
  assert(refusal([&] { child.send("Too late."); }) == "send_message: the subagent root.1 has ended");

  for (const std::string status : {"exhausted", "timed_out", "model_error", "auth_error", "limit_exceeded", "gave_up", ""}) {
    spawn_subagent("builder", {.prompt = "status:" + status});
  }
  std::vector<std::optional<agent_status>> statuses;
  for (const agent_result& result : wait_for_subagents()) statuses.push_back(result.status);
  using enum agent_status;
  assert((statuses == decltype(statuses){exhausted, timed_out, model_error, auth_error, limit_exceeded, gave_up, std::nullopt}));
  assert(wait_for_subagents().empty());

  const agent_handle copy = gg::delegation::fork("Try again.");
  assert(copy.id == "root.9");
  copy.send("Keep it short.");
  assert(refusal([] { spawn_subagent("builder", {}); }).contains("exactly one"));
}

int main() {
  board();
  delegation();
}
