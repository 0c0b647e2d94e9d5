/**
 * Read, write, list and search the files of the workspace.
 *
 * A relative path starts at the workspace's root. A path that leads outside the workspace, whether by `..`, by being
 * absolute or through a symbolic link, fails with `refused`, and an empty one with `invalid-argument`. Results go to
 * the program alone: open a view to see one.
 *
 * @module
 */

import { files as host } from "gg-internal:host";
import { check, count, optionsOf, text } from "./arguments.js";
import { byKind, unwrap } from "./results.js";

/** The lines that were read from a text file. */
export interface TextRead {
  /** Tells text from an image. */
  kind: "text";
  /** The text of those lines, with no line numbers or footer added. */
  contents: string;
  /** The number of the first line read, counting from 1. */
  firstLine: number;
  /** The number of the last line read. */
  lastLine: number;
  /** How many lines the whole file has. */
  totalLines: number;
  /** Whether `contents` was cut short at 256 KiB. */
  byteTruncated: boolean;
}

/** A description of a PNG, JPEG, GIF or WebP file, without its pixels. */
export interface ImageRead {
  /** Tells an image from text. */
  kind: "image";
  /** The format, such as `image/png`. */
  mediaType: string;
  /** The name that the image is shown under. */
  label: string;
  /** The size of the file. */
  bytes: number;
  /** Whether the image was put in front of you, which only opening a view does. */
  shown: boolean;
  /** Why it was not shown. */
  notShownReason?: string;
}

/**
 * What a file held: text or an image.
 *
 * Test `read.kind === "text"` before using `read.contents`.
 */
export type FileRead = TextRead | ImageRead;

/**
 * What a directory entry is.
 *
 * @value file A regular file.
 * @value directory A directory.
 * @value other Anything else.
 */
export type EntryKind = "file" | "directory" | "other";

/** One entry of a directory. */
export interface DirEntry {
  /** Its name, without the directory's path. */
  name: string;
  /** What it is. */
  kind: EntryKind;
}

/** One line that matched a search. */
export interface SearchMatch {
  /** The file's path in the workspace. */
  path: string;
  /** The line's number, counting from 1. */
  line: number;
  /** The line. Past 200 characters it is cut, with a note of how many are missing. */
  text: string;
}

/** Which lines of a file to read. */
export interface ReadOptions {
  /** The first line to read, counting from 1. The default is 1. */
  offset?: number;
  /** The most lines to read. The default is the rest of the file, or this agent's line cap if it has one. */
  limit?: number;
}

/** Where a tree starts and how deep it goes. */
export interface TreeOptions {
  /** The directory to draw. The default is the workspace's root. */
  path?: string;
  /** How many levels to draw. The default is 2, and more than 10 counts as 10. */
  depth?: number;
}

/** Where to search and how many matches to return. */
export interface SearchOptions {
  /** The directory or file to search. The default is the whole workspace. */
  path?: string;
  /** The most matches to return. The default is 50, and more than 200 counts as 200. */
  limit?: number;
}

/**
 * Reads a file into the program, without showing it to you.
 *
 * One call returns at most 256 KiB. When `lastLine` is less than `totalLines`, read on from a later offset.
 *
 * ```
 * import * as gg from "gg";
 *
 * const read = gg.files.readFile("src/main.ts", { offset: 40, limit: 20 });
 * if (read.kind === "text") gg.views.openText("length", `${read.contents.length} characters`);
 * ```
 *
 * @param path The file to read.
 * @param options The lines to read.
 * @returns The text, or a description if the file is an image.
 * @throws {ApiError} `not-found` if there is no such file, and `invalid-argument` if the offset is past its end or a
 * number is negative.
 * @operation files.read_file
 */
export function readFile(path: string, options: ReadOptions = {}): FileRead {
  const a = check("read_file", { path, options }, { path: text, options: optionsOf({ offset: count, limit: count }) });
  return byKind(unwrap(host.readFile(a.path, a.options.offset, a.options.limit)));
}

/**
 * Creates a text file, or replaces all that it holds.
 *
 * Missing parent directories are made. The write is atomic, and an existing file keeps its permissions.
 *
 * @param path The file to write.
 * @param contents Its whole text, which is written as UTF-8.
 * @returns The number of bytes written.
 * @throws {ApiError} `io-error` if the file cannot be written.
 * @operation files.write_file
 */
export function writeFile(path: string, contents: string): number {
  const a = check("write_file", { path, contents }, { path: text, contents: text });
  return unwrap(host.writeFile(a.path, a.contents));
}

/**
 * Replaces the one occurrence of a string in a file.
 *
 * Every other byte stays as it was. Text written with plain newlines also matches a file with CRLF line ends, which
 * the file keeps.
 *
 * ```
 * import * as gg from "gg";
 *
 * gg.files.editFile("config.ini", "retries = 3", "retries = 5");
 * ```
 *
 * @param path The file to change.
 * @param oldString The exact text to replace, not a pattern. Include enough of its surroundings to make it unique.
 * @param newString The text to put in its place.
 * @throws {ApiError} `not-found` if the file or the text is missing, and `conflict`, with the count, if the text occurs
 * more than once.
 * @operation files.edit_file
 */
export function editFile(path: string, oldString: string, newString: string): void {
  const a = check("edit_file", { path, oldString, newString }, { path: text, oldString: text, newString: text });
  unwrap(host.editFile(a.path, a.oldString, a.newString));
}

/**
 * Lists the entries of one directory, sorted by name.
 *
 * @param path The directory to list. The default is the workspace's root.
 * @throws {ApiError} `not-found` if there is no such directory.
 * @operation files.list_dir
 */
export function listDir(path: string = "."): DirEntry[] {
  const a = check("list_dir", { path }, { path: text });
  return unwrap(host.listDir(a.path));
}

/**
 * Draws the files under a directory as indented text.
 *
 * Each level is indented by two spaces, and a directory's name ends with `/`. A directory at the last level says how
 * many entries it hides. `.git` is left out, as is whatever `.gitignore`, `.ignore` or `.git/info/exclude` excludes.
 * The text stops at 1,000 lines or 16 KiB, and says so when it does.
 *
 * ```
 * import * as gg from "gg";
 *
 * gg.views.openText("layout", gg.files.tree({ path: "src", depth: 3 }));
 * ```
 *
 * @param options The directory and the depth.
 * @throws {ApiError} `not-found` if the path does not exist, and `invalid-argument` if it is not a directory or the
 * depth is less than 1.
 * @operation files.tree
 */
export function tree(options: TreeOptions = {}): string {
  const a = check("tree", { options }, { options: optionsOf({ path: text, depth: count }) });
  return unwrap(host.tree(a.options.path, a.options.depth));
}

/**
 * Finds the lines that match a regular expression.
 *
 * There is no paging: a result as long as the limit may be incomplete, so narrow the path or the pattern. Binary files
 * and `.git` are skipped, as is whatever `.gitignore`, `.ignore` or `.git/info/exclude` excludes.
 *
 * ```
 * import * as gg from "gg";
 *
 * const matches = gg.files.search("TODO|FIXME", { path: "src", limit: 200 });
 * gg.views.openText("places", matches.map((match) => `${match.path}:${match.line}`).join("\n"));
 * ```
 *
 * @param query The regular expression, as a string and not a `RegExp`. It is tried on each line by itself.
 * @param options Where to search, and the most matches to return.
 * @returns The matches, ordered by path and then by line.
 * @throws {ApiError} `invalid-argument` if the pattern is blank or malformed, and `not-found` if the path does not exist.
 * @operation files.search
 */
export function search(query: string, options: SearchOptions = {}): SearchMatch[] {
  const a = check("search", { query, options }, { query: text, options: optionsOf({ path: text, limit: count }) });
  return unwrap(host.search(a.query, a.options.path, a.options.limit));
}
