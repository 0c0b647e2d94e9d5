#!/usr/bin/env bash
set -euo pipefail
# shellcheck disable=SC2016 # the template is JavaScript's
node -e '
  const read = (path) => JSON.parse(fs.readFileSync(path, "utf8"));
  const [solution, name] = process.argv.slice(1);
  try {
    assert.deepStrictEqual(read(name), read(solution));
  } catch (error) {
    console.log(`Expected ${name} to hold this JSON:\n${fs.readFileSync(solution, "utf8")}\n${error.message}`);
    process.exit(1);
  }
' "$CHECK/solution/cheapest.json" cheapest.json
