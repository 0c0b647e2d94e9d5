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
import { bytes, check, count, flag, optionsOf, position, text, wholeText } from "./arguments.js";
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
  /** Whether a view of these lines left out their middle. The text here is always whole. */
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
  /** The whole line, without its line end. */
  text: string;
}

/** What is known of a file or a directory. */
export interface FileStat {
  /** What it is. */
  kind: EntryKind;
  /** Its size in bytes. */
  size: number;
  /** Its permission bits, such as `0o644`. */
  mode: number;
  /** When it was last changed, in seconds since 1970. */
  modified: number;
  /** Where it points, if the path is a symbolic link. */
  linkTarget?: string;
}

/** Which lines of a file to read, and how. */
export interface ReadOptions {
  /** The first line to read, counting from 1. The default is 1. */
  offset?: number;
  /** The most lines to read. The default is the rest of the file. */
  limit?: number;
  /** The encoding, such as `latin1` or `utf-16`. The default is what a byte order mark declares, or else UTF-8. */
  encoding?: string;
}

/** How to store a text. */
export interface WriteOptions {
  /** The encoding, such as `latin1` or `utf-16`. The default is what a byte order mark declares, or else UTF-8. */
  encoding?: string;
}

/** How much to replace, and how to read the file. */
export interface EditOptions {
  /** Replaces every occurrence, of which there must be at least one. */
  replaceAll?: boolean;
  /** The encoding, such as `latin1` or `utf-16`. The default is what a byte order mark declares, or else UTF-8. */
  encoding?: string;
}

/** Which bytes of a file to read. */
export interface BytesOptions {
  /** How many bytes to skip. The default is 0. */
  offset?: number;
  /** The most bytes to read. The default is the rest of the file. */
  limit?: number;
}

/** Where a pattern starts, and what it leaves out. */
export interface GlobOptions {
  /** The directory where the pattern starts. The default is the workspace's root. */
  path?: string;
  /** Leaves out whatever `.gitignore`, `.ignore` or `.git/info/exclude` excludes. */
  skipIgnored?: boolean;
}

/** What a copy does about its destination. */
export interface CopyOptions {
  /** Replaces files that exist, and merges a directory into one that exists. */
  overwrite?: boolean;
}

/** What a move does about its destination. */
export interface MoveOptions {
  /** Replaces a file that is at the destination. */
  overwrite?: boolean;
}

/** How much to delete. */
export interface RemoveOptions {
  /** Also deletes all that a directory holds. */
  recursive?: boolean;
}

/** Where a tree starts and how deep it goes. */
export interface TreeOptions {
  /** The directory to draw. The default is the workspace's root. */
  path?: string;
  /** How many levels to draw. The default is 2. */
  depth?: number;
}

/** Where to search and how many matches to return. */
export interface SearchOptions {
  /** The directory or file to search. The default is the whole workspace. */
  path?: string;
  /** The most matches to return. The default is all of them. */
  limit?: number;
}

/**
 * Reads a text file into the program, without showing it to you.
 *
 * It returns all that was asked for, up to 64 MiB, or fails. A byte order mark is left out of the text.
 *
 * ```
 * import * as gg from "gg";
 *
 * const read = gg.files.readFile("src/main.ts", { offset: 40, limit: 20 });
 * if (read.kind === "text") gg.views.openText("length", `${read.contents.length} characters`);
 * ```
 *
 * @param path The file to read.
 * @param options The lines to read, and the encoding.
 * @returns The text, or a description if the file is an image.
 * @throws {ApiError} `not-found` if there is no such file; `invalid-argument` if its bytes do not decode or the offset
 * is past its end; and `limit-exceeded` past 64 MiB.
 * @operation files.read_file
 */
export function readFile(path: string, options: ReadOptions = {}): FileRead {
  const known = optionsOf({ offset: count, limit: count, encoding: text });
  const a = check("read_file", { path, options }, { path: text, options: known });
  return byKind(unwrap(host.readFile(a.path, a.options.offset, a.options.limit, a.options.encoding)));
}

/**
 * Creates a text file, or replaces all that it holds.
 *
 * Missing parent directories are made. An existing file keeps its byte order mark and the encoding that it declares,
 * and its permissions, owner and links.
 *
 * @param path The file to write.
 * @param contents Its whole text.
 * @param options The encoding.
 * @returns The number of bytes written.
 * @throws {ApiError} `refused` if the file is read-only; `conflict` if another agent has changed it since you read it;
 * and `invalid-argument` if the encoding cannot hold the text.
 * @operation files.write_file
 */
export function writeFile(path: string, contents: string, options: WriteOptions = {}): number {
  const shape = { path: text, contents: wholeText, options: optionsOf({ encoding: text }) };
  const a = check("write_file", { path, contents, options }, shape);
  return unwrap(host.writeFile(a.path, a.contents, a.options.encoding));
}

/**
 * Replaces the one occurrence of a string in a file, or all of them.
 *
 * Every other byte stays as it was. Text written with plain newlines also matches a file with CRLF line ends, which the
 * file keeps.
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
 * @param options Whether to replace all, and the encoding.
 * @throws {ApiError} `not-found` if the file or the text is missing; `conflict`, with the count, if the text occurs
 * more than once and not all are to be replaced; and `refused` if the file is read-only.
 * @operation files.edit_file
 */
export function editFile(path: string, oldString: string, newString: string, options: EditOptions = {}): void {
  const shape = { path: text, oldString: text, newString: wholeText, options: optionsOf({ replaceAll: flag, encoding: text }) };
  const a = check("edit_file", { path, oldString, newString, options }, shape);
  unwrap(host.editFile(a.path, a.oldString, a.newString, a.options.replaceAll ?? false, a.options.encoding));
}

/**
 * Reads the bytes of any file, exactly as they are stored.
 *
 * It returns fewer than the limit only where the file ends.
 *
 * @param path The file to read.
 * @param options The bytes to read.
 * @throws {ApiError} `not-found` if there is no such file, and `limit-exceeded` past 64 MiB.
 * @operation files.read_bytes
 */
export function readBytes(path: string, options: BytesOptions = {}): Uint8Array {
  const a = check("read_bytes", { path, options }, { path: text, options: optionsOf({ offset: position, limit: count }) });
  return Uint8Array.fromBase64(unwrap(host.readBytes(a.path, a.options.offset, a.options.limit)));
}

/**
 * Creates a file from bytes, or replaces all that it holds.
 *
 * Missing parent directories are made. An existing file keeps its permissions, owner and links.
 *
 * @param path The file to write.
 * @param data All of its bytes.
 * @returns The number of bytes written.
 * @throws {ApiError} `refused` if the file is read-only, and `conflict` if another agent has changed it since you read
 * it.
 * @operation files.write_bytes
 */
export function writeBytes(path: string, data: Uint8Array): number {
  const a = check("write_bytes", { path, data }, { path: text, data: bytes });
  return unwrap(host.writeBytes(a.path, a.data));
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
 * It returns every match unless a limit is given, and fails past 100,000. Binary files and `.git` are skipped, as is whatever
 * `.gitignore`, `.ignore` or `.git/info/exclude` excludes.
 *
 * ```
 * import * as gg from "gg";
 *
 * const matches = gg.files.search("TODO|FIXME", { path: "src" });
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

/**
 * Finds the files and directories whose paths match a pattern.
 *
 * `*` and `?` match within a name, hidden ones too, and `**` matches any number of directories. `[ab]` and `{js,ts}`
 * give choices. No wildcard enters `.git` or a symbolic link.
 *
 * ```
 * import * as gg from "gg";
 *
 * gg.views.openText("sources", gg.files.glob("src/**", { skipIgnored: true }).join("\n"));
 * ```
 *
 * @param pattern The pattern, such as `*.json` or `src/**`. One that ends in `/` matches only directories.
 * @param options Where it starts, and whether to skip what is ignored.
 * @returns The paths from the workspace's root, sorted.
 * @throws {ApiError} `invalid-argument` if the pattern is malformed, and `limit-exceeded` past 200,000 paths.
 * @operation files.glob
 */
export function glob(pattern: string, options: GlobOptions = {}): string[] {
  const a = check("glob", { pattern, options }, { pattern: text, options: optionsOf({ path: text, skipIgnored: flag }) });
  return unwrap(host.glob(a.pattern, a.options.path, a.options.skipIgnored ?? false));
}

/**
 * Gives the kind, size, permissions and time of a file or directory.
 *
 * A symbolic link is followed, unless it leads nowhere in the workspace.
 *
 * @param path The file or directory to describe.
 * @throws {ApiError} `not-found` if the path does not exist.
 * @operation files.stat
 */
export function stat(path: string): FileStat {
  return unwrap(host.stat(check("stat", { path }, { path: text }).path));
}

/**
 * Copies a file or a whole directory, with its permissions.
 *
 * Missing parent directories are made. Symbolic links inside a directory are copied as links.
 *
 * @param source The file or directory to copy.
 * @param destination The copy's own path, not the directory to put it in.
 * @param options Whether to overwrite.
 * @throws {ApiError} `not-found` if the source is missing, and `conflict` if the destination exists and is not to be
 * overwritten.
 * @operation files.copy
 */
export function copy(source: string, destination: string, options: CopyOptions = {}): void {
  const shape = { source: text, destination: text, options: optionsOf({ overwrite: flag }) };
  const a = check("copy", { source, destination, options }, shape);
  unwrap(host.copy(a.source, a.destination, a.options.overwrite ?? false));
}

/**
 * Moves or renames a file or a directory.
 *
 * Missing parent directories are made.
 *
 * @param source The file or directory to move.
 * @param destination Its whole new path, not the directory to put it in.
 * @param options Whether to overwrite.
 * @throws {ApiError} `not-found` if the source is missing, and `conflict` if the destination is a directory, or exists
 * and is not to be overwritten.
 * @operation files.move
 */
export function move(source: string, destination: string, options: MoveOptions = {}): void {
  const shape = { source: text, destination: text, options: optionsOf({ overwrite: flag }) };
  const a = check("move", { source, destination, options }, shape);
  unwrap(host.move(a.source, a.destination, a.options.overwrite ?? false));
}

/**
 * Deletes a file or a directory.
 *
 * Of a symbolic link, only the link is deleted.
 *
 * @param path What to delete.
 * @param options Whether to delete what a directory holds.
 * @throws {ApiError} `not-found` if the path does not exist, and `conflict` if a directory is not empty and the removal
 * is not recursive.
 * @operation files.remove
 */
export function remove(path: string, options: RemoveOptions = {}): void {
  const a = check("remove", { path, options }, { path: text, options: optionsOf({ recursive: flag }) });
  unwrap(host.remove(a.path, a.options.recursive ?? false));
}

/**
 * Makes a directory, and any parents that it lacks.
 *
 * It is no error if the directory exists.
 *
 * @param path The directory to make.
 * @throws {ApiError} `conflict` if a file is in the way.
 * @operation files.make_dir
 */
export function makeDir(path: string): void {
  unwrap(host.makeDir(check("make_dir", { path }, { path: text }).path));
}

/**
 * Sets the permissions of a file or directory, as `chmod` does.
 *
 * @param path The file or directory to change.
 * @param mode The permission bits, such as `0o755`.
 * @throws {ApiError} `not-found` if the path does not exist, and `invalid-argument` if the mode has other bits than the
 * nine permissions.
 * @operation files.set_mode
 */
export function setMode(path: string, mode: number): void {
  const a = check("set_mode", { path, mode }, { path: text, mode: count });
  unwrap(host.setMode(a.path, a.mode));
}
