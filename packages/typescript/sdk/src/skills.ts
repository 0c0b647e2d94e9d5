/**
 * Take up the instructions and code that were prepared for a kind of work.
 *
 * @module
 */

import { skills as host } from "gg-internal:host";
import { check, text } from "./arguments.js";
import { unwrap } from "./results.js";

/**
 * Puts a skill's instructions in your context for good, and loads its code.
 *
 * If it has a module, you are shown the exported functions, and later programs can write
 * `import * as csvTools from "lib:csvTools"` for a skill named `csv-tools`. If it has an on-use script, that runs after
 * your program, on every read.
 *
 * @param name The skill's name, as it was listed to you.
 * @returns The instructions, which you need not open as a view. If the code does not compile, the errors follow them.
 * @throws {ApiError} `not-found` if there is no such skill. The message lists those that there are.
 * @operation skills.read_skill
 */
export function readSkill(name: string): string {
  const a = check("read_skill", { name }, { name: text });
  return unwrap(host.readSkill(a.name));
}
