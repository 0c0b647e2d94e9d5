import { delegation, session } from "gg";

const summaries = delegation.waitForSubagents().map((result) => result.summary);
session.finish(`NAME(${summaries.join("")})`);
