// Turns what the host returns into what a program gets.
import type { Result } from "gg-internal:host";
import { ApiError } from "./core.js";

/** Returns a call's value, or throws its error. */
export function unwrap<T>(result: Result<T>): T {
  if (result.tag === "err") throw new ApiError(result.val.code, result.val.operation, result.val.message);
  return result.val;
}

type ByKind<V> = V extends { tag: infer Kind; val: infer Fields } ? { kind: Kind } & Fields : never;

/** Flattens a variant of records into one object that is tagged by `kind`. */
export function byKind<V extends { tag: string; val: object }>(variant: V): ByKind<V> {
  return { kind: variant.tag, ...variant.val } as ByKind<V>;
}

/** Gives a record a method that is not enumerable, so that it still prints, serialises and clones as plain data. */
export function withMethod<T extends object, K extends string, F>(record: T, name: K, method: F): T & Record<K, F> {
  return Object.defineProperty(record, name, { value: method }) as T & Record<K, F>;
}
