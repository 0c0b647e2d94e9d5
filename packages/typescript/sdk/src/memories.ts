/**
 * Keep notes and reusable code that outlast a compaction.
 *
 * gg holds them, outside the workspace. You have the calls of one of three arrangements: a scratchpad whose every body
 * stays in your context, an index of names and descriptions that stays there, or a store that you search by keyword.
 *
 * @module
 */

import { memories as host } from "gg-internal:host";
import { check, listOf, optionsOf, text } from "./arguments.js";
import { unwrap, withMethod } from "./results.js";

/** How full your memories are. A limit that is off is absent. */
export interface MemoryUsage {
  /** How many memories there are. */
  count: number;
  /** How many there may be. */
  maxCount?: number;
  /** The characters in all the bodies. */
  totalChars: number;
  /** The most that all the bodies may hold. */
  maxTotalChars?: number;
  /** The characters in the index, if you have one. */
  indexChars?: number;
  /** The most that the index may hold. */
  maxIndexChars?: number;
}

/** The code that a memory may carry. Each part may have 32,768 characters, and takes no room in your context. */
export interface MemoryCode {
  /**
   * The source of a module. Once it is loaded, you are shown its exported functions, and later programs can write
   * `import * as csvTools from "lib:csvTools"` for a memory named `csv-tools`.
   */
  code?: string;
  /** A whole program, which runs after yours each time that the memory is loaded. */
  onUse?: string;
}

/** One memory that a search found. */
export interface MemoryHit {
  /** Its name. */
  name: string;
  /** What it is about. */
  description: string;
  /** Those of the keywords that it holds. */
  matched: string[];
  /** How often they occur in it, all told. */
  occurrences: number;
  /** Up to 240 characters of its body, round the first match. */
  excerpt: string;
  /**
   * Returns this memory's whole body, and loads its code.
   *
   * @throws {ApiError} `not-found` if it has since been deleted.
   * @operation memories.read_memory
   */
  read(): string;
}

function store(
  operation: string,
  call: typeof host.writeMemory,
  given: Record<"name" | "description" | "body" | "options", unknown>,
): MemoryUsage {
  const a = check(operation, given, { name: text, description: text, body: text, options: optionsOf({ code: text, onUse: text }) });
  return unwrap(call(a.name, a.description, a.body, a.options.code, a.options.onUse));
}

/**
 * Adds a memory to your scratchpad, where its body stays in your context.
 *
 * Its code, if it has any, is loaded at once.
 *
 * ```
 * import * as gg from "gg";
 *
 * gg.memories.writeMemory("build", "How to run the tests", "Run `make check` at the root.");
 * ```
 *
 * @param name A new name, made of letters, digits, `-`, `_` and `.`.
 * @param description What it is about, in at most 256 characters.
 * @param body The text to remember.
 * @param options Its module and its on-use script.
 * @throws {ApiError} `conflict` if the name is taken, `limit-exceeded` if it does not fit, and `invalid-argument` if the
 * name is malformed, a text is blank or the code does not compile.
 * @operation memories.write_memory
 */
export function writeMemory(name: string, description: string, body: string, options: MemoryCode = {}): MemoryUsage {
  return store("write_memory", host.writeMemory, { name, description, body, options });
}

/**
 * Replaces the whole of a memory on your scratchpad.
 *
 * Code that you do not pass again is erased. Code that you pass is loaded at once.
 *
 * @param name The memory's name.
 * @param description What it is about, in at most 256 characters.
 * @param body The new text.
 * @param options Its module and its on-use script.
 * @throws {ApiError} `not-found` if there is no such memory, `limit-exceeded` if it does not fit, and
 * `invalid-argument` if a text is blank or the code does not compile.
 * @operation memories.update_memory
 */
export function updateMemory(name: string, description: string, body: string, options: MemoryCode = {}): MemoryUsage {
  return store("update_memory", host.updateMemory, { name, description, body, options });
}

/**
 * Stores a new memory, whose body stays out of your context.
 *
 * Its code, if it has any, is loaded when you read the memory.
 *
 * @param name A new name, made of letters, digits, `-`, `_` and `.`.
 * @param description What it is about, in at most 256 characters. It may be empty if you have no index.
 * @param body The text to remember.
 * @param options Its module and its on-use script.
 * @throws {ApiError} `conflict` if the name is taken, `limit-exceeded` if it or the index would be too long, and
 * `invalid-argument` if the name is malformed or a text is blank.
 * @operation memories.create_memory
 */
export function createMemory(name: string, description: string, body: string, options: MemoryCode = {}): MemoryUsage {
  return store("create_memory", host.createMemory, { name, description, body, options });
}

/**
 * Returns a memory's body, and loads its code.
 *
 * To see the body yourself, open it as a view.
 *
 * ```
 * import * as gg from "gg";
 *
 * gg.views.openText("build", gg.memories.readMemory("build"));
 * ```
 *
 * @param name The memory's name.
 * @returns The body. If the code does not compile, the errors follow it.
 * @throws {ApiError} `not-found` if there is no such memory.
 * @operation memories.read_memory
 */
export function readMemory(name: string): string {
  const a = check("read_memory", { name }, { name: text });
  return unwrap(host.readMemory(a.name));
}

/**
 * Replaces one piece of text in a memory's body.
 *
 * @param name The memory's name.
 * @param search The exact text to find, which must occur once.
 * @param replace What to put in its place.
 * @throws {ApiError} `not-found` if the memory or the text is missing, `conflict` if the text occurs more than once,
 * `invalid-argument` if it is empty or no body would be left, and `limit-exceeded` if the body would be too long.
 * @operation memories.edit_memory
 */
export function editMemory(name: string, search: string, replace: string): MemoryUsage {
  const a = check("edit_memory", { name, search, replace }, { name: text, search: text, replace: text });
  return unwrap(host.editMemory(a.name, a.search, a.replace));
}

/**
 * Finds the memories whose name, description or body holds any of some keywords.
 *
 * ```
 * import * as gg from "gg";
 *
 * const [best] = gg.memories.searchMemories(["deploy", "staging"]);
 * if (best) gg.views.openText(best.name, best.read());
 * ```
 *
 * @param keywords What to look for, in any letter case. Part of a word matches too.
 * @returns The best hits first: those with more of the keywords, and then those that hold them more often.
 * @throws {ApiError} `invalid-argument` if every keyword is blank, and `limit-exceeded` if there are more than 256.
 * @operation memories.search_memories
 */
export function searchMemories(keywords: readonly string[]): MemoryHit[] {
  const a = check("search_memories", { keywords }, { keywords: listOf(text) });
  return unwrap(host.searchMemories(a.keywords)).map((hit) => withMethod(hit, "read", () => readMemory(hit.name)));
}

/**
 * Deletes a memory, and unloads its code.
 *
 * @param name The memory's name.
 * @throws {ApiError} `not-found` if there is no such memory.
 * @operation memories.delete_memory
 */
export function deleteMemory(name: string): MemoryUsage {
  const a = check("delete_memory", { name }, { name: text });
  return unwrap(host.deleteMemory(a.name));
}
