/**
 * Plan your work as a list of tasks that stays in your context.
 *
 * The list is yours alone, and outlasts a compaction. A task is ready once all that block it are done. A call that
 * fails changes nothing.
 *
 * @module
 */

import { tasks as host } from "gg-internal:host";
import { check, edit, listOf, oneOf, optionsOf, text } from "./arguments.js";
import { unwrap } from "./results.js";

/**
 * How far a task has come.
 *
 * @value pending Not begun.
 * @value in_progress Being worked on.
 * @value done Finished, so that it blocks nothing.
 */
export type TaskStatus = "pending" | "in_progress" | "done";

/** How full the task list is. */
export interface TaskUsage {
  /** How many tasks it holds, finished ones included. */
  count: number;
  /** How many it may hold. */
  maxTasks: number;
}

/** What a new task may have besides its title. */
export interface TaskOptions {
  /** Details, shown under the title. At most 4,096 characters. */
  description?: string;
  /** The ids of the tasks that must be done first. Each must exist already. */
  blockedBy?: readonly string[];
}

/** What to change in a task. A field that is left out stays as it is. */
export interface TaskChanges {
  /** The new title. */
  title?: string;
  /** The new description, or `null` to remove it. */
  description?: string | null;
  /** The new status: `"pending"`, `"in_progress"` or `"done"`. */
  status?: TaskStatus;
}

/**
 * Adds a pending task to your list.
 *
 * ```
 * import * as gg from "gg";
 *
 * gg.tasks.addTask("parse", "Write the parser");
 * gg.tasks.addTask("test", "Test the parser", { description: "Cover empty input.", blockedBy: ["parse"] });
 * ```
 *
 * @param id A short name of your choice, by which the other calls find the task. At most 128 characters.
 * @param title What is to be done, in at most 512 characters.
 * @param options Its description and its blockers.
 * @throws {ApiError} `invalid-argument` if the id or the title is blank, `conflict` if the id is taken or the task would
 * block itself, `not-found` if a blocker does not exist, and `limit-exceeded` if the list is full or a text is too long.
 * @operation tasks.add_task
 */
export function addTask(id: string, title: string, options: TaskOptions = {}): TaskUsage {
  const shape = optionsOf({ description: text, blockedBy: listOf(text) });
  const a = check("add_task", { id, title, options }, { id: text, title: text, options: shape });
  return unwrap(host.addTask(a.id, a.title, a.options.description, a.options.blockedBy ?? []));
}

/**
 * Changes a task's title, description or status.
 *
 * ```
 * import * as gg from "gg";
 *
 * gg.tasks.updateTask("parse", { status: "in_progress" });
 * gg.tasks.updateTask("test", { title: "Test it all", description: null });
 * ```
 *
 * @param id The task's id.
 * @param changes The fields to change, of which there must be one at least.
 * @throws {ApiError} `invalid-argument` if no change is given or the title is blank, `not-found` if there is no such
 * task, and `limit-exceeded` if a text is too long.
 * @operation tasks.update_task
 */
export function updateTask(id: string, changes: TaskChanges): void {
  const shape = optionsOf({ title: text, description: edit, status: oneOf<TaskStatus>("pending", "in_progress", "done") });
  const a = check("update_task", { id, changes }, { id: text, changes: shape });
  const { title, description, status } = a.changes;
  unwrap(host.updateTask(a.id, title, description ?? { tag: "keep" }, status === "in_progress" ? "in-progress" : status));
}

/**
 * Replaces the set of tasks that must be done before a task.
 *
 * @param id The task that waits.
 * @param blockedBy The ids of all the tasks that it waits for. An empty array unblocks it.
 * @throws {ApiError} `not-found` if the task or a blocker does not exist, and `conflict` if tasks would wait for each
 * other in a cycle.
 * @operation tasks.set_blocked_by
 */
export function setBlockedBy(id: string, blockedBy: readonly string[]): void {
  const a = check("set_blocked_by", { id, blockedBy }, { id: text, blockedBy: listOf(text) });
  unwrap(host.setBlockedBy(a.id, a.blockedBy));
}

/**
 * Marks a task done.
 *
 * It stays on the list, and no longer holds up the tasks that it blocked.
 *
 * @param id The task's id.
 * @throws {ApiError} `not-found` if there is no such task.
 * @operation tasks.complete_task
 */
export function completeTask(id: string): void {
  const a = check("complete_task", { id }, { id: text });
  unwrap(host.completeTask(a.id));
}

/**
 * Takes a task off the list, and out of every other task's blockers.
 *
 * @param id The task's id.
 * @throws {ApiError} `not-found` if there is no such task.
 * @operation tasks.remove_task
 */
export function removeTask(id: string): TaskUsage {
  const a = check("remove_task", { id }, { id: text });
  return unwrap(host.removeTask(a.id));
}
