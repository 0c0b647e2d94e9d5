#include <gg/delegation.hpp>

using gg::core::error_code;

template <class Call> void fails(error_code code, Call call) {
  try {
    call();
  } catch (const gg::core::api_error& e) {
    if (e.code() != code) throw;
  }
}

int main() {
  gg::delegation::spawn_subagent("builder", {.prompt = "Build the café."});
  gg::delegation::spawn_subagent("critic", {.prompt = "Judge it."});
  fails(error_code::not_found, [] { gg::delegation::spawn_subagent("tester", {.issue_id = "ISSUE-9"}); });
  gg::delegation::wait_for_subagents({"root.2", "root.1"});
  gg::delegation::wait_for_subagents();
  gg::delegation::fork("Try the other way.");
  gg::delegation::send_message("root.3", "Keep it short.");
  fails(error_code::invalid_argument, [] { gg::delegation::transition_state("nowhere"); });
  gg::delegation::transition_state("verify", "It builds.");
  fails(error_code::invalid_argument, [] { gg::delegation::exec("stranger"); });
  fails(error_code::refused, [] { gg::delegation::exec("tester", "Test it."); });
}
