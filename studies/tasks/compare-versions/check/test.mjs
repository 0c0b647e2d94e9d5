import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

const { compare, latest } = await import(pathToFileURL("version.mjs"));

const ascending = [
  "0.9.12",
  "1.9.0-2",
  "1.9.0-10",
  "1.9.0-1a",
  "1.9.0-RC",
  "1.9.0-dev",
  "1.9.0-dev.3",
  "1.9.0-dev.20",
  "1.9.0-dev.x-1",
  "1.9.0-dev.x-2",
  "1.9.0",
  "1.10.0",
  "10.0.0",
];

function check(a, b, wanted) {
  const found = compare(a, b);
  assert.ok(found === wanted, `Expected compare("${a}", "${b}") to be ${wanted}, and it is ${found}`);
}

for (const [i, a] of ascending.entries()) {
  for (const [j, b] of ascending.entries()) check(a, b, Math.sign(i - j));
}
check("2.0.0+linux-7", "2.0.0", 0);
check("2.0.0-dev+9", "2.0.0-dev+1", 0);
assert.equal(latest(ascending), "10.0.0", `Expected the latest of ${ascending.join(", ")} to be 10.0.0`);
console.log("every assertion held");
