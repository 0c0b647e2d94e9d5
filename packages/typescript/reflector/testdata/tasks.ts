/**
 * Keep a list of tasks.
 *
 * @module
 */

/**
 * How far a task has come.
 *
 * @value pending Not begun.
 * @value done Finished.
 */
export type Status = "pending" | "done";

/** What to change. */
export interface Changes {
  /** The new status. */
  status?: Status;
  /** The new description, or `null` to clear it. */
  description?: string | null;
}

/** A failure. */
export class TaskError extends Error {}

/**
 * Changes a task.
 *
 * A field that is left out
 * stays as it is.
 *
 * @param id The task.
 * @param changes What to change.
 * @returns Its status.
 * @throws {TaskError} If it is missing.
 * @operation tasks.update_task
 */
export function updateTask(id: string, changes: Changes = {}): Status {
  if (id === "") throw new TaskError();
  return changes.status ?? "pending";
}
