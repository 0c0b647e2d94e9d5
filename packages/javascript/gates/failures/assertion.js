import assert from "node:assert";

const total = 1 + 1;
assert(total === 3); // ### program_throw "(?s)AssertionError.*assert\(total === 3\)"
