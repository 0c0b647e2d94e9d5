import { ApiError, board, context, delegation, files, memories, programs, session, shell, skills, tasks, views } from "gg";

/** Calls a function as unchecked JavaScript would. */
function failure(call: (...args: never[]) => unknown, ...args: unknown[]): ApiError {
  try {
    Reflect.apply(call, undefined, args);
  } catch (error) {
    if (error instanceof ApiError && error.name === "ApiError") return error;
    throw error;
  }
  throw new Error(`${call.name} succeeded`);
}

const invalid = [
  failure(files.readFile),
  failure(files.readFile, "a", 20),
  failure(files.readFile, "a", null),
  failure(files.readFile, "a", { offset: -1 }),
  failure(files.readFile, "a", { limit: 1.5 }),
  failure(files.readFile, "a", { limit: NaN }),
  failure(files.readFile, "a", { limit: "2" }),
  failure(files.readFile, "a", { toString: 2 }),
  failure(files.tree, "src"),
  failure(views.openText, "label", [1]),
  failure(views.openText, "label", Promise.resolve("")),
  failure(shell.run, "true", { timeoutSecs: NaN }),
  failure(session.requestChanges, "one"),
  failure(session.requestChanges, ["one", 2]),
  failure(tasks.addTask, "a", "A", { blockedBy: "b" }),
  failure(tasks.updateTask, "a"),
  failure(tasks.updateTask, "a", { description: 1 }),
  failure(tasks.updateTask, "a", { status: "in-progress" }),
  failure(memories.writeMemory, { name: "a" }),
  failure(memories.updateMemory, "a", "b", "c", { on_use: "" }),
  failure(memories.searchMemories, "tea"),
  failure(context.evictFileView, null),
  failure(context.archiveThread, [[1, 2]]),
  failure(context.archiveThread, [{ from: 1 }]),
  failure(context.compact, "Done.", { files: [] }),
  failure(skills.readSkill),
  failure(programs.get, 1),
  failure(board.createIssue, { title: "a" }),
  failure(board.createIssue, "a", "b", "c", "d", "e", { reviewers: "f" }),
  failure(board.updateIssue, "a", { status: "failed" }),
  failure(delegation.spawnSubagent, "a", "Do it."),
  failure(delegation.waitForSubagents, [{ id: "a" }]),
  failure(delegation.exec, "a", { prompt: "b" }),
].filter((error) => error.code === "invalid-argument");

const missing = JSON.stringify(failure(files.readFile, "missing.txt"));
views.openText("errors", [missing, ...invalid.map((error) => `${error.operation}: ${error.message}`)].join("\n"));
