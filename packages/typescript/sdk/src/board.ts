/**
 * File issues that other agents work on, each in a git worktree of its own.
 *
 * One board serves the whole run. As soon as an issue's blockers are all done, gg starts its agent, has its reviewers
 * judge the work, and merges it. Issues that do not block each other are worked on at the same time. A call that fails
 * changes nothing.
 *
 * @module
 */

import { board as host } from "gg-internal:host";
import { check, edit, listOf, oneOf, optionsOf, text } from "./arguments.js";
import { unwrap, withMethod } from "./results.js";

/**
 * A status that you can give an issue.
 *
 * The board also shows `in_review` and `failed`, which only gg sets.
 *
 * @value open Not begun.
 * @value in_progress Being worked on.
 * @value done Finished, so that it blocks nothing.
 */
export type IssueStatus = "open" | "in_progress" | "done";

/** How full the board is. */
export interface BoardUsage {
  /** How many epics it holds. */
  epics: number;
  /** How many epics it may hold. */
  maxEpics: number;
  /** How many issues it holds, finished ones included. */
  issues: number;
  /** How many issues it may hold. */
  maxIssues: number;
}

/** An epic that has just been added. */
export interface CreatedEpic {
  /** Its id, which is its prefix in upper case. */
  id: string;
  /** How full the board now is. */
  board: BoardUsage;
}

/** An issue that has just been filed. */
export interface CreatedIssue {
  /** Its id, such as `AUTH-1` in the epic `AUTH`, or `ISSUE-1` in none. */
  id: string;
  /** How full the board now is. */
  board: BoardUsage;
  /**
   * Has you sleep, once this turn has ended, until this issue is done or has failed.
   *
   * It returns an acknowledgement at once. The outcome comes later, as a notice.
   *
   * @throws {ApiError} `not-found` if it has since been removed.
   * @operation board.wait_for_issue
   */
  wait(): string;
}

/** What a new issue may have besides its scope and its agent. */
export interface IssueOptions {
  /** Background for whoever works on it. At most 12 KiB. */
  description?: string;
  /** The ids of the issues that must be done first. Each must exist already. */
  blockedBy?: readonly string[];
  /** The id of the epic that it belongs to. */
  epicId?: string;
  /** The agents on your roster that must approve the work, one after another, before it is merged. */
  reviewers?: readonly string[];
}

/** What to change in an issue. A field that is left out stays as it is. */
export interface IssueChanges {
  /** The new title. */
  title?: string;
  /** The new description, or `null` to remove it. */
  description?: string | null;
  /** The new account of what the work covers. */
  inScope?: string;
  /** The new account of what it must leave alone. */
  outOfScope?: string;
  /** The new account of how to tell that it is done. */
  completionCriteria?: string;
  /** The new status: `"open"`, `"in_progress"` or `"done"`. */
  status?: IssueStatus;
  /** The id of the epic to move it to, or `null` to take it out of its epic. Its own id stays. */
  epicId?: string | null;
}

/**
 * Adds an epic, which groups issues and gives their ids a prefix.
 *
 * @param prefix From 3 to 6 letters, A to Z. In upper case, it is the epic's id.
 * @param title The epic's name, in at most 512 bytes.
 * @param description What its issues are to achieve together, in at most 12 KiB.
 * @throws {ApiError} `invalid-argument` if the prefix is malformed or a text is blank, `conflict` if the id is taken,
 * and `limit-exceeded` if the board is full or a text is too long.
 * @operation board.create_epic
 */
export function createEpic(prefix: string, title: string, description: string): CreatedEpic {
  const a = check("create_epic", { prefix, title, description }, { prefix: text, title: text, description: text });
  return unwrap(host.createEpic(a.prefix, a.title, a.description));
}

/**
 * Files an issue, whose agent starts as soon as its blockers are done.
 *
 * That agent does not see your conversation, so put all that it needs in the issue. The workspace must be a git
 * repository with a commit, and the agent's worktree holds only what is committed.
 *
 * ```
 * import * as gg from "gg";
 *
 * const store = gg.board.createIssue("Store users", "The users table", "Any page", "The migration runs", "builder");
 * const form = gg.board.createIssue("Add a sign-in form", "The form", "Styling", "`make check` passes", "builder", {
 *   blockedBy: [store.id],
 *   reviewers: ["critic"],
 * });
 * form.wait();
 * ```
 *
 * @param title What is to be done, in at most 512 bytes.
 * @param inScope What the work covers, in at most 12 KiB.
 * @param outOfScope What it must leave alone, in at most 12 KiB.
 * @param completionCriteria How to tell that it is done, in at most 12 KiB.
 * @param agent The agent on your roster that is to do the work.
 * @param options Its description, blockers, epic and reviewers.
 * @throws {ApiError} `invalid-argument` if a text is blank, the agent or a reviewer is not on your roster, or this board
 * requires a reviewer and none is named, `not-found` if the epic or a blocker does not exist, `refused` if the workspace
 * is not such a repository, and `limit-exceeded` if the board is full or a text is too long.
 * @operation board.create_issue
 */
export function createIssue(
  title: string,
  inScope: string,
  outOfScope: string,
  completionCriteria: string,
  agent: string,
  options: IssueOptions = {},
): CreatedIssue {
  const shape = optionsOf({ description: text, blockedBy: listOf(text), epicId: text, reviewers: listOf(text) });
  const a = check(
    "create_issue",
    { title, inScope, outOfScope, completionCriteria, agent, options },
    { title: text, inScope: text, outOfScope: text, completionCriteria: text, agent: text, options: shape },
  );
  const { description, blockedBy = [], epicId, reviewers = [] } = a.options;
  const created = unwrap(
    host.createIssue(a.title, a.inScope, a.outOfScope, a.completionCriteria, a.agent, description, blockedBy, epicId, reviewers),
  );
  return withMethod(created, "wait", () => waitForIssue(created.id));
}

/**
 * Changes an issue's texts, status or epic.
 *
 * ```
 * import * as gg from "gg";
 *
 * gg.board.updateIssue("AUTH-2", { outOfScope: "Styling and translations", description: null });
 * ```
 *
 * @param id The issue's id.
 * @param changes The fields to change, of which there must be one at least.
 * @throws {ApiError} `invalid-argument` if no change is given or a text that every issue needs is blank, `not-found` if
 * the issue or the epic does not exist, and `limit-exceeded` if a text is too long.
 * @operation board.update_issue
 */
export function updateIssue(id: string, changes: IssueChanges): void {
  const shape = optionsOf({
    title: text,
    description: edit,
    inScope: text,
    outOfScope: text,
    completionCriteria: text,
    status: oneOf<IssueStatus>("open", "in_progress", "done"),
    epicId: edit,
  });
  const a = check("update_issue", { id, changes }, { id: text, changes: shape });
  const keep = { tag: "keep" } as const;
  const { title, description = keep, inScope, outOfScope, completionCriteria, epicId = keep } = a.changes;
  const status = a.changes.status === "in_progress" ? "in-progress" : a.changes.status;
  unwrap(host.updateIssue(a.id, title, description, inScope, outOfScope, completionCriteria, status, epicId));
}

/**
 * Replaces the set of issues that must be done before an issue starts.
 *
 * @param id The issue that waits.
 * @param blockedBy The ids of all the issues that it waits for. An empty array unblocks it.
 * @throws {ApiError} `invalid-argument` if an id is blank, `not-found` if the issue or a blocker does not exist, and
 * `conflict` if it would block itself or issues would wait for each other in a cycle.
 * @operation board.set_issue_blocked_by
 */
export function setIssueBlockedBy(id: string, blockedBy: readonly string[]): void {
  const a = check("set_issue_blocked_by", { id, blockedBy }, { id: text, blockedBy: listOf(text) });
  unwrap(host.setIssueBlockedBy(a.id, a.blockedBy));
}

/**
 * Takes an epic off the board, and leaves its issues there without one.
 *
 * @param id The epic's id.
 * @throws {ApiError} `not-found` if there is no such epic.
 * @operation board.remove_epic
 */
export function removeEpic(id: string): BoardUsage {
  const a = check("remove_epic", { id }, { id: text });
  return unwrap(host.removeEpic(a.id));
}

/**
 * Takes an issue off the board, and out of every other issue's blockers.
 *
 * @param id The issue's id.
 * @throws {ApiError} `not-found` if there is no such issue.
 * @operation board.remove_issue
 */
export function removeIssue(id: string): BoardUsage {
  const a = check("remove_issue", { id }, { id: text });
  return unwrap(host.removeIssue(a.id));
}

/**
 * Has you sleep, once this turn has ended, until an issue is done or has failed.
 *
 * The call itself returns at once, so the rest of this program does not see the issue's work. A notice gives you the
 * outcome before your next turn. Call it for each issue that you want to wait for.
 *
 * @param id The issue's id.
 * @returns An acknowledgement, not the outcome.
 * @throws {ApiError} `not-found` if there is no such issue, and `invalid-argument` if it is the one that you work on.
 * @operation board.wait_for_issue
 */
export function waitForIssue(id: string): string {
  const a = check("wait_for_issue", { id }, { id: text });
  return unwrap(host.waitForIssue(a.id));
}
