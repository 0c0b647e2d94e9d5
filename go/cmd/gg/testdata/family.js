// The test declares task, and turn, which counts the agent's programs since it was given that task.
import { delegation, session, shell } from "gg";

shell.run(`echo ${task}:${turn} >> ledger`);
if (turn === 1 && task.length < 3 && !task.endsWith("x")) {
  delegation.spawnSubagent("default", { prompt: `${task}s` });
  delegation.fork(`${task}f`);
  delegation.exec("default", `${task}x`);
} else {
  session.finish(String(delegation.waitForSubagents().reduce((agents, child) => agents + Number(child.summary), 1)));
}
