/**
 * Find the functions and types that you can use, and put away documentation that you have read.
 *
 * @module
 */

import { docs as host } from "gg-internal:host";
import { check, count, listOf, oneOf, optionsOf, text } from "./arguments.js";
import { docsKey } from "./keys.js";
import { unwrap } from "./results.js";

/**
 * What a piece of documentation describes.
 *
 * @value module A module.
 * @value function A function.
 * @value type A type.
 */
export type DocKind = "module" | "function" | "type";

/** One entry that a search of the documentation found. */
export interface DocHit {
  /** Its qualified name, which opens its documentation. */
  key: string;
  /** What it is. */
  kind: DocKind;
  /** The id of its module, such as `files`. */
  module: string;
  /** Its name without the module. */
  name: string;
  /** One line on what it is for. */
  summary: string;
  /** A function's signature or a type's declaration, on one line. It is empty for a module. */
  signature: string;
}

/** One page of what a search of the documentation found. */
export interface DocPage {
  /** How many entries match, on all pages. */
  total: number;
  /** How many were skipped before this page. */
  offset: number;
  /** This page's entries, best first. */
  hits: DocHit[];
}

/** Which documentation to search, and which page to return. */
export interface DocFilters {
  /** Keeps what is in any of these modules, given by id (`files`) or by path. */
  modules?: string[];
  /** Keeps the type of this name and the functions that use it. */
  type?: string;
  /** Keeps one kind of entry: `"module"`, `"function"` or `"type"`. */
  kind?: DocKind;
  /** How many hits to skip. The default is 0. */
  offset?: number;
  /** The most hits to return. The default is 20. */
  limit?: number;
}

/**
 * Searches the documentation of all that you can call, and shows you each hit with its signature.
 *
 * Everyday words such as "grep" work, and the best match comes first. Filters alone list all that they
 * keep. The hits replace the last search's in the view `search results`. To read one in full, pass its key to
 * `views.openDocsView`.
 *
 * ```
 * import * as gg from "gg";
 *
 * gg.docs.search("replace text");
 * gg.docs.search({ modules: ["views"] });
 * ```
 *
 * @param query Words to look for, in any letter case. Part of a word matches too. To search by filters alone, pass them
 * here instead.
 * @param filters What to keep, and the page.
 * @throws {ApiError} `invalid-argument` if there is neither a query nor a filter, the kind is unknown, or the limit
 * is 0.
 * @operation docs.search
 */
export function search(query: string | DocFilters, filters: DocFilters = {}): DocPage {
  const kind = oneOf<DocKind>("module", "function", "type");
  const shape = optionsOf({ modules: listOf(text), type: text, kind, offset: count, limit: count });
  const alone = typeof query === "object";
  const words = alone || query === undefined ? undefined : check("search", { query }, { query: text }).query;
  const a = check("search", { query: alone ? query : {}, filters }, { query: shape, filters: shape });
  const f = { ...a.query, ...a.filters };
  return unwrap(host.search(words, f.modules ?? [], f.type, f.kind, f.offset, f.limit));
}

/**
 * Closes one documentation view, to free room in your context.
 *
 * The views of a function's types stay open.
 *
 * @param key The name that the view was opened by, or the function itself.
 * @returns How many views were closed, which is 0 if it was not open.
 * @throws {ApiError} `invalid-argument` if the key is blank.
 * @operation docs.close
 */
export function close(key: string | CallableFunction): number {
  const a = check("close", { key }, { key: docsKey });
  return unwrap(host.close(a.key));
}

/**
 * Closes every documentation view, and no view of another kind.
 *
 * @returns How many views were closed.
 * @operation docs.close_all
 */
export function closeAll(): number {
  return unwrap(host.closeAll());
}
