import unittest

import gg
from gg.board import BoardUsage, Created
from gg.delegation import AgentResult, AgentStatus

check = unittest.TestCase()

assert gg.board.create_epic("auth", "Signing in", "Accounts") == Created("AUTH", BoardUsage(1, 50, 0, 2000))
assert gg.board.remove_epic("AUTH") == BoardUsage(0, 50, 0, 2000)
with check.assertRaisesRegex(TypeError, "reviewers must be a list, not str"):
    gg.board.create_issue("a", "b", "c", "d", "default", reviewers="default")
with check.assertRaisesRegex(gg.ApiError, "status must be one of open, in_progress, done"):
    gg.board.update_issue("AUTH-1", status="failed")

first = gg.delegation.spawn_subagent("default", prompt="Finish.")
second = gg.delegation.spawn_subagent("default", prompt="Have no reply.")
assert (first.id, first.slot) == ("root.1", "default")
assert first.model_id.startswith("replay/")
finished, failed = gg.delegation.wait_for_subagents()
assert finished == AgentResult("root.1", AgentStatus.COMPLETED, "Done."), finished
assert failed.status is AgentStatus.MODEL_ERROR, failed
assert failed.status == "model_error"
with check.assertRaisesRegex(gg.ApiError, "send_message failed with conflict"):
    second.send("Too late.")
gg.session.finish("All hold.")
