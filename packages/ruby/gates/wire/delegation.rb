require "gg"

def refused
  yield
rescue GG::ApiError
  nil
end

builder = GG::Delegation.spawn_subagent("builder", prompt: "Build the café.")
critic = GG::Delegation.spawn_subagent("critic", prompt: "Judge it.")
refused { GG::Delegation.spawn_subagent("tester", issue_id: "ISSUE-9") }
GG::Delegation.wait_for_subagents([critic.id, builder.id]).map(&:id) => ^([builder.id, critic.id])
GG::Delegation.wait_for_subagents => []
GG::Delegation.fork("Try the other way.").send_message("Keep it short.")
refused { GG::Delegation.transition_state("nowhere") }
GG::Delegation.transition_state("verify", note: "It builds.")
refused { GG::Delegation.exec("stranger") }
refused { GG::Delegation.exec("tester", prompt: "Test it.") }
