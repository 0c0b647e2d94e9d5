// The root of the gates' run, in which a child ends with the status that its brief names.
import { board, delegation, views } from "gg";

function refusal(call: () => unknown): string {
  try {
    call();
  } catch (error) {
    return String(error);
  }
  return "succeeded";
}

const epic = board.createEpic("auth", "Signing in", "Accounts");
board.createIssue("Store", "In", "Out", "Done", "builder");
const issue = board.createIssue("Form", "In", "Out", "Done", "builder", { epicId: epic.id });
const child = delegation.spawnSubagent("critic", { prompt: "Judge the café." });
for (const status of ["exhausted", "timed_out", "model_error", "auth_error", "limit_exceeded", "gave_up", ""]) {
  delegation.spawnSubagent("builder", { prompt: `status:${status}` });
}
const copy = delegation.fork("Try again.");
copy.send("Keep it short.");
const results = {
  epic,
  issue: structuredClone(issue),
  waited: issue.wait().includes("AUTH-1"),
  removed: [board.removeEpic(epic.id).epics, board.removeIssue(issue.id).issues],
  child: structuredClone(child),
  first: delegation.waitForSubagents([child.id]),
  statuses: delegation.waitForSubagents().map((result) => ("status" in result ? result.status : "absent")),
  late: refusal(() => child.send("Too late.")),
  copy: copy.id,
};
views.openText("results", JSON.stringify(results));
