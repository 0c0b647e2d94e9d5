import { delegation } from "gg";

delegation.spawnSubagent("AGENT", { prompt: "PROMPT" });
