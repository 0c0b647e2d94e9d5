import { board } from "gg";

board.createEpic("auth", "Signing in", "All about the café's accounts");
board.createIssue("Store users", "The table", "The form", "It migrates", "builder");
board.createIssue("Add the form", "The page", "The styles", "It submits", "builder", {
  description: "Two fields",
  blockedBy: ["ISSUE-1"],
  epicId: "AUTH",
  reviewers: ["critic", "tester"],
});
board.updateIssue("AUTH-1", { title: "Add a form" });
board.updateIssue("AUTH-1", {
  description: "In détail",
  inScope: "The view",
  outOfScope: "The theme",
  completionCriteria: "It posts",
  status: "in_progress",
  epicId: null,
});
board.updateIssue("AUTH-1", { description: null, status: "open", epicId: "AUTH" });
board.setIssueBlockedBy("AUTH-1", []);
board.setIssueBlockedBy("ISSUE-1", ["AUTH-1"]);
board.waitForIssue("ISSUE-1");
board.updateIssue("AUTH-1", { status: "done" });
board.removeEpic("AUTH");
board.removeIssue("ISSUE-1");
