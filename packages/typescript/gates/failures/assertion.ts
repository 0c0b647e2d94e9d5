import assert from "node:assert";

type Unused = string;

const total: number = 1 + 1;
assert(total === 3); // ### program_throw "(?s)AssertionError.*assert\(total === 3\)"
