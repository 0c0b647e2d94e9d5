/**
 * Fetch a program that you wrote earlier, and run it again with changes.
 *
 * To mend a long program, patch its source as a string instead of writing it all out again.
 *
 * @module
 */

import { programs as host } from "gg-internal:host";
import { check, text } from "./arguments.js";
import { unwrap, withMethod } from "./results.js";

/** One program that the library holds. */
export interface HistoryEntry {
  /** The id that it was given when you submitted it. */
  id: string;
  /** The turn in which it ran. */
  turn: number;
  /** How many lines its source has. */
  lines: number;
  /** How many characters its source has. */
  chars: number;
  /** Whether it succeeded. */
  ok: boolean;
  /** Why it failed, if it did. */
  error?: string;
  /**
   * Returns this program's source.
   *
   * @operation programs.get
   */
  source(): string;
}

/**
 * Lists your earlier programs that the library still holds, oldest first.
 *
 * Those that failed are listed too. The one that is running is not.
 *
 * @operation programs.history
 */
export function history(): HistoryEntry[] {
  return unwrap(host.history()).map((entry) => withMethod(entry, "source", () => get(entry.id)));
}

/**
 * Returns the source of an earlier program.
 *
 * If that program asked for a rerun, this is the source that ran in its place.
 *
 * @param id The id that the program was given when you submitted it.
 * @throws {ApiError} `not-found` if the library does not hold it. The message lists the ids that it holds.
 * @operation programs.get
 */
export function get(id: string): string {
  const a = check("get", { id }, { id: text });
  return unwrap(host.get(a.id));
}

/**
 * Has another program run when this one ends, in the same turn.
 *
 * The new source takes this program's id in the library. It is skipped if this program fails, ends the session, or is
 * itself the third rerun in a row.
 *
 * ```
 * import * as gg from "gg";
 *
 * gg.programs.rerun(gg.programs.get("k3x9").replace("reprot.md", "report.md"));
 * ```
 *
 * @param source A whole program.
 * @throws {ApiError} `invalid-argument` if the source is blank, and `refused` if this program has asked already.
 * @operation programs.rerun
 */
export function rerun(source: string): void {
  const a = check("rerun", { source }, { source: text });
  unwrap(host.rerun(a.source));
}
