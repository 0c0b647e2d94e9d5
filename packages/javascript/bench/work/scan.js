// Runs a regular expression over a log.
import { readFileSync } from "node:fs";

const failed = /ERROR \[(\w+)\] .* took (\d+)ms/;
let count = 0;
let total = 0;
for (const line of readFileSync("server.log", "utf8").split("\n")) {
  const match = failed.exec(line);
  if (match) {
    count++;
    total += Number(match[2]);
  }
}
console.log(`TITLE ${count} ${total}`);
