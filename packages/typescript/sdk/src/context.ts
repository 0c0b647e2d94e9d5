/**
 * Make room in your context, and find again what you put away.
 *
 * @module
 */

import { context as host } from "gg-internal:host";
import { check, count, listOf, optional, recordOf, text } from "./arguments.js";
import { unwrap } from "./results.js";

/** What a call took out of your context. */
export interface Reclaim {
  /** How many messages and views went. */
  items: number;
  /** About how many tokens they took up. */
  reclaimedTokens: number;
  /** The files whose views were among them. */
  paths: string[];
  /** The same, as a sentence. */
  detail: string;
}

/** A run of turns, with both ends included. */
export interface TurnSpan {
  /** The number of the first turn. */
  from: number;
  /** The number of the last. */
  to: number;
}

/** One archived message that a search found. */
export interface ArchiveHit {
  /** Its place in the archive. A later one has a higher number. */
  seq: number;
  /** The role that it had in the conversation, such as `user`. */
  role: string;
  /** Its whole text. */
  text: string;
}

/** What a search of the archive found. */
export interface ArchiveSearch {
  /** Whether nothing has been archived yet. */
  archiveEmpty: boolean;
  /** Every message that matches, newest first. */
  hits: ArchiveHit[];
}

/**
 * Drops the views of one file, or of all files, from your context.
 *
 * Every page and every earlier copy goes. The file itself is not touched.
 *
 * @param path The file. Leave it out to drop the views of every file.
 * @throws {ApiError} `invalid-argument` if the path is blank, and `refused` if it is outside the workspace.
 * @operation context.evict_file_view
 */
export function evictFileView(path?: string): Reclaim {
  const a = check("evict_file_view", { path }, { path: optional(text) });
  return unwrap(host.evictFileView(a.path));
}

/**
 * Moves the results of earlier turns out of your context, into an archive that you can search.
 *
 * Your own messages of those turns are discarded. The turn in hand is never archived.
 *
 * ```
 * import * as gg from "gg";
 *
 * gg.context.archiveThread([{ from: 1, to: 6 }, { from: 9, to: 9 }]);
 * ```
 *
 * @param spans From 1 to 32 runs of turns, which may overlap.
 * @throws {ApiError} `invalid-argument` if there are no spans or too many, or one ends before it starts.
 * @operation context.archive_thread
 */
export function archiveThread(spans: readonly TurnSpan[]): Reclaim {
  const a = check("archive_thread", { spans }, { spans: listOf(recordOf({ from: count, to: count })) });
  return unwrap(host.archiveThread(a.spans));
}

/**
 * Finds the archived messages that hold some text.
 *
 * To see a hit yourself, open its text as a view.
 *
 * @param query The exact text to look for, in any letter case.
 * @throws {ApiError} `invalid-argument` if the query is blank.
 * @operation context.search_archive
 */
export function searchArchive(query: string): ArchiveSearch {
  const a = check("search_archive", { query }, { query: text });
  return unwrap(host.searchArchive(a.query));
}

/**
 * Replaces the conversation so far with your summary of it, once this turn is over.
 *
 * Your tasks, your memories, the skills that you have read and all loaded code stay. If you call this twice, the last
 * call counts.
 *
 * ```
 * import * as gg from "gg";
 *
 * gg.context.compact("The parser is written. Two tests of quoting still fail.", ["src/parser.c"]);
 * ```
 *
 * @param summary All that you will need in order to carry on, in at most 64 KiB.
 * @param files The paths of up to 64 files to show you afresh afterwards.
 * @throws {ApiError} `invalid-argument` if the summary is blank, and `limit-exceeded` if either argument is too long.
 * @operation context.compact
 */
export function compact(summary: string, files: readonly string[] = []): void {
  const a = check("compact", { summary, files }, { summary: text, files: listOf(text) });
  unwrap(host.compact(a.summary, a.files));
}
