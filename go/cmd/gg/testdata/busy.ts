// The test declares task. Each agent that is busy adds a line to the file "busy".
import { delegation, shell } from "gg";

if (task === "command") {
  shell.run("trap '' INT TERM HUP; sleep 600 & readlink /proc/self/ns/pid >> busy; wait");
} else if (task === "loop") {
  shell.run("echo >> busy");
  for (;;) {}
} else {
  const prompts = task === "wait" ? ["command"] : ["command", "loop", "model", "wait"].flatMap((one) => [one, one, one]);
  for (const prompt of prompts) {
    delegation.spawnSubagent("default", { prompt });
  }
  delegation.waitForSubagents();
}
