import { ApiError, delegation } from "gg";

function fails(code: string, call: () => unknown): void {
  try {
    call();
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== code) throw error;
  }
}

delegation.spawnSubagent("builder", { prompt: "Build the café." });
delegation.spawnSubagent("critic", { prompt: "Judge it." });
fails("not-found", () => delegation.spawnSubagent("tester", { issueId: "ISSUE-9" }));
delegation.waitForSubagents(["root.2", "root.1"]);
delegation.waitForSubagents();
delegation.fork("Try the other way.");
delegation.sendMessage("root.3", "Keep it short.");
fails("invalid-argument", () => delegation.transitionState("nowhere"));
delegation.transitionState("verify", "It builds.");
fails("invalid-argument", () => delegation.exec("stranger"));
fails("refused", () => delegation.exec("tester", "Test it."));
