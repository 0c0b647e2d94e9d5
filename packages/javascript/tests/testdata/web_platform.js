// Tries the Web Platform Tests' data for URLs, from the workspace. It prints each case that fails, and then how many there were.
import fs from "node:fs";

const load = (name) => JSON.parse(fs.readFileSync(name, "utf8"));
const parts = ["href", "origin", "protocol", "username", "password", "host", "hostname", "port", "pathname", "search", "hash"];
const differences = (url, expected) => parts.filter((part) => part in expected && url[part] !== expected[part]);

let count = 0;
function judge(test, wrong) {
  count++;
  if (wrong.length > 0) console.log(JSON.stringify({ wrong, ...test }));
}

for (const test of load("urltestdata.json").filter((each) => typeof each === "object")) {
  const url = URL.parse(test.input, test.base ?? undefined);
  if (!url || test.failure) judge(test, !url === Boolean(test.failure) ? [] : ["failure"]);
  else judge(test, differences(url, test));
}
for (const [part, tests] of Object.entries(load("setters_tests.json")).filter(([name]) => name !== "comment")) {
  for (const test of tests) {
    const url = new URL(test.href);
    url[part] = test.new_value;
    judge(test, differences(url, test.expected));
  }
}
console.log(count);
