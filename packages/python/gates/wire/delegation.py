from contextlib import suppress

import gg

builder = gg.delegation.spawn_subagent("builder", prompt="Build the café.")
critic = gg.delegation.spawn_subagent("critic", prompt="Judge it.")
with suppress(gg.ApiError):
    gg.delegation.spawn_subagent("tester", issue_id="ISSUE-9")
assert [result.id for result in gg.delegation.wait_for_subagents([critic.id, builder.id])] == [builder.id, critic.id]
assert gg.delegation.wait_for_subagents() == []
gg.delegation.fork("Try the other way.").send("Keep it short.")
with suppress(gg.ApiError):
    gg.delegation.transition_state("nowhere")
gg.delegation.transition_state("verify", note="It builds.")
with suppress(gg.ApiError):
    gg.delegation.exec("stranger")
with suppress(gg.ApiError):
    gg.delegation.exec("tester", prompt="Test it.")
