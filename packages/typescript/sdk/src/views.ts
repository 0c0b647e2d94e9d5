/**
 * Show yourself files and computed text.
 *
 * A view has a label, holds more than printed output can, and is shown even if its program then fails.
 *
 * @module
 */

import { views as host } from "gg-internal:host";
import { check, count, optionsOf, text } from "./arguments.js";
import type { FileRead } from "./files.js";
import { docsKey } from "./keys.js";
import { byKind, unwrap } from "./results.js";

/** Which part of a file to show. */
export interface FileOptions {
  /** The first line to show, counting from 1. The default is 1. */
  offset?: number;
  /** The most lines to show. The default is the rest of the file, or this agent's line cap if it has one. */
  limit?: number;
  /** Shows only this many characters of each line, from 1 to 65,536, and marks each cut. The returned text is not cut. */
  maxLineChars?: number;
}

/**
 * Shows you a text file or an image, and returns what was read.
 *
 * Of more than 65,536 bytes you see the start and the end, so open a large file a part at a time. An image is not shown
 * if it is over 8 MiB or you cannot see images; the call still succeeds, with `shown` false.
 *
 * ```
 * import * as gg from "gg";
 *
 * gg.views.openFile("src/main.ts", { offset: 100, limit: 60 });
 * ```
 *
 * @param path The file to show, relative to the workspace's root.
 * @param options The part to show.
 * @throws {ApiError} `not-found` if there is no such file; `limit-exceeded` past 64 MiB; and `invalid-argument` if the
 * offset is past the end or a number is out of range.
 * @operation views.open_file
 */
export function openFile(path: string, options: FileOptions = {}): FileRead {
  const part = optionsOf({ offset: count, limit: count, maxLineChars: count });
  const a = check("open_file", { path, options }, { path: text, options: part });
  return byKind(unwrap(host.openFile(a.path, a.options.offset, a.options.limit, a.options.maxLineChars)));
}

/**
 * Shows you some text under a label.
 *
 * ```
 * import * as gg from "gg";
 *
 * gg.views.openText("entries", JSON.stringify(gg.files.listDir()));
 * ```
 *
 * @param label The view's name, of 1 to 200 bytes.
 * @param body The text, which may be empty. Of more than 65,536 bytes you see the start and the end. Turn any other
 * value into a string first.
 * @throws {ApiError} `invalid-argument` if the label is empty, and `limit-exceeded` if the label is too long or this
 * turn's bodies pass 8 MiB in all.
 * @operation views.open_text
 */
export function openText(label: string, body: string): void {
  const a = check("open_text", { label, body }, { label: text, body: text });
  unwrap(host.openText(a.label, a.body));
}

/**
 * Shows you the documentation of a function, a type or a module.
 *
 * It stays in your context, so opening it again adds nothing. A name that several entries share opens each of them.
 *
 * ```
 * import * as gg from "gg";
 *
 * gg.views.openDocsView("gg.files.editFile");
 * ```
 *
 * @param name The key that a search gave, the end of one, such as `editFile`, or the function itself.
 * @throws {ApiError} `not-found`, with the nearest names, if nothing that you can use has this name.
 * @operation views.open_docs_view
 */
export function openDocsView(name: string | CallableFunction): void {
  const a = check("open_docs_view", { name }, { name: docsKey });
  unwrap(host.openDocsView(a.name));
}

/**
 * Closes a view that you no longer need, to free room in your context.
 *
 * @param selector A file's path, which closes every open part of it, or the label of a text or search view.
 * @returns How many views were closed, which is 0 if none matched.
 * @throws {ApiError} `invalid-argument` if the selector is empty.
 * @operation views.close
 */
export function close(selector: string): number {
  const a = check("close", { selector }, { selector: text });
  return unwrap(host.close(a.selector));
}
