/**
 * End your work and say how it came out.
 *
 * These calls return like any other. The session ends after the program does.
 *
 * @module
 */

import { session as host } from "gg-internal:host";
import { check, listOf, text } from "./arguments.js";
import { unwrap } from "./results.js";

/**
 * Declares the task done.
 *
 * The rest of the program still runs, and then the session ends.
 *
 * @param summary What you did, for whoever set the task.
 * @throws {ApiError} `invalid-argument` if the summary is empty.
 * @operation session.finish
 */
export function finish(summary: string): void {
  const a = check("finish", { summary }, { summary: text });
  unwrap(host.finish(a.summary));
}

/**
 * Declares that you cannot do the task.
 *
 * The rest of the program still runs, and then the session ends. What you changed stays.
 *
 * @param reason What stopped you, and what you did get done.
 * @throws {ApiError} `invalid-argument` if the reason is empty.
 * @operation session.give_up
 */
export function giveUp(reason: string): void {
  const a = check("give_up", { reason }, { reason: text });
  unwrap(host.giveUp(a.reason));
}

/**
 * Ends a review by accepting the work.
 *
 * @throws {ApiError} `unavailable` if you are not a reviewer.
 * @operation session.approve
 */
export function approve(): void {
  unwrap(host.approve());
}

/**
 * Ends a review by sending the work back with a list of changes.
 *
 * ```
 * import * as gg from "gg";
 *
 * gg.session.requestChanges(["Handle an empty input.", "Add a test for it."]);
 * ```
 *
 * @param items The changes that you want, one to a string. Blank ones are dropped.
 * @throws {ApiError} `invalid-argument` if no item is left, and `unavailable` if you are not a reviewer.
 * @operation session.request_changes
 */
export function requestChanges(items: readonly string[]): void {
  const a = check("request_changes", { items }, { items: listOf(text) });
  unwrap(host.requestChanges(a.items));
}
