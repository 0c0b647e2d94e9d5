// Checks arguments and converts them for the host. Nothing has checked a JavaScript caller, nor a value typed `any`.
import type { Edit } from "gg-internal:host";
import { ApiError } from "./core.js";

/** Returns a value as the host takes it, or throws a Mismatch that calls it `name`. */
export type Check<T> = (value: unknown, name: string) => T;

type Shape = Record<string, Check<unknown>>;
type Checked<S extends Shape> = { [K in keyof S]: ReturnType<S[K]> };

const MAX_COUNT = 2 ** 32 - 1;

/** A bad argument, which `check` turns into an ApiError. */
export class Mismatch extends Error {}

/** Names a value's kind, for a message. */
export function describe(value: unknown): string {
  if (Array.isArray(value)) return "an array";
  if (value instanceof Promise) return "a promise";
  if (value instanceof Map || value instanceof Set) return `a ${value[Symbol.toStringTag]}`;
  if (value === null || value === undefined || typeof value === "number") return String(value);
  return typeof value === "object" ? "an object" : `a ${typeof value}`;
}

/** The error for a value of the wrong kind. */
export function mismatch(name: string, wanted: string, value: unknown): Mismatch {
  return new Mismatch(`${name} must be ${wanted}, not ${describe(value)}`);
}

/** Checks each of a call's arguments. A bad one is an `invalid-argument` of the operation with the given key. */
export function check<S extends Shape>(operation: string, values: Record<keyof S, unknown>, shape: S): Checked<S> {
  try {
    const checked: Record<string, unknown> = {};
    for (const name in shape) checked[name] = shape[name]?.(values[name], name);
    return checked as Checked<S>;
  } catch (error) {
    throw error instanceof Mismatch ? new ApiError("invalid-argument", operation, error.message) : error;
  }
}

/** A string. Half of a surrogate pair has no UTF-8, so it becomes U+FFFD, as it does in TextEncoder. */
export const text: Check<string> = (value, name) => {
  if (typeof value !== "string") throw mismatch(name, "a string", value);
  return value.toWellFormed();
};

/** A string that is to be stored, in which half of a surrogate pair would be a loss. */
export const wholeText: Check<string> = (value, name) => {
  if (typeof value !== "string") throw mismatch(name, "a string", value);
  if (!value.isWellFormed()) {
    throw new Mismatch(`${name} is not text: it has half of a surrogate pair at index ${value.search(/\p{Surrogate}/u)}`);
  }
  return value;
};

/** A Uint8Array, which crosses as Base64. */
export const bytes: Check<string> = (value, name) => {
  if (!(value instanceof Uint8Array)) throw mismatch(name, "a Uint8Array", value);
  return value.toBase64();
};

/** True or false. */
export const flag: Check<boolean> = (value, name) => {
  if (typeof value !== "boolean") throw mismatch(name, "a boolean", value);
  return value;
};

/** Any number but NaN. */
export const real: Check<number> = (value, name) => {
  if (typeof value !== "number" || Number.isNaN(value)) throw mismatch(name, "a number", value);
  return value;
};

/** A place in a file: a whole number that is not negative. */
export const position: Check<number> = (value, name) => {
  if (typeof value !== "number" || value < 0 || Math.floor(value) !== value) {
    throw mismatch(name, "a whole number that is not negative", value);
  }
  return Math.min(value, Number.MAX_SAFE_INTEGER);
};

/** The same, but one too large for the host, such as Infinity, is the largest that fits. */
export const count: Check<number> = (value, name) => Math.min(position(value, name), MAX_COUNT);

/** A change to a text field that was given: `null` clears it, and a string sets it. */
export const edit: Check<Edit> = (value, name) => {
  if (value === null) return { tag: "clear" };
  if (typeof value !== "string") throw mismatch(name, "a string or null", value);
  return { tag: "set", val: text(value, name) };
};

/** A value that passes a check, or undefined. */
export function optional<T>(given: Check<T>): Check<T | undefined> {
  return (value, name) => (value === undefined ? undefined : given(value, name));
}

/** An array whose items all pass a check. */
export function listOf<T>(item: Check<T>): Check<T[]> {
  return (value, name) => {
    if (!Array.isArray(value)) throw mismatch(name, "an array", value);
    return Array.from(value, (each, i) => item(each, `${name}[${i}]`));
  };
}

function fieldsOf(value: unknown, name: string, shape: Shape): Record<string, unknown> {
  if (describe(value) !== "an object") throw mismatch(name, `an object such as { ${Object.keys(shape).join(", ")} }`, value);
  return value as Record<string, unknown>;
}

/** An object that has every key of the shape. */
export function recordOf<S extends Shape>(shape: S): Check<Checked<S>> {
  return (value, name) => {
    const given = fieldsOf(value, name, shape);
    const checked: Record<string, unknown> = {};
    for (const key in shape) checked[key] = shape[key]?.(given[key], `${name}.${key}`);
    return checked as Checked<S>;
  };
}

/** An object that has no key outside the shape. Each may be left out or undefined. */
export function optionsOf<S extends Shape>(shape: S): Check<Partial<Checked<S>>> {
  return (value, name) => {
    const known = (): string => Object.keys(shape).join(", ");
    const given = fieldsOf(value, name, shape);
    for (const key of Object.keys(given)) {
      if (!Object.hasOwn(shape, key)) throw new Mismatch(`there is no option "${key}"; the options are ${known()}`);
    }
    const checked: Record<string, unknown> = {};
    for (const key in shape) {
      if (given[key] !== undefined) checked[key] = shape[key]?.(given[key], key);
    }
    return checked as Partial<Checked<S>>;
  };
}

/** One of a few strings. */
export function oneOf<T extends string>(...choices: T[]): Check<T> {
  return (value, name) => {
    const given = text(value, name);
    const choice = choices.find((each) => each === given);
    if (choice === undefined) throw new Mismatch(`${name} must be one of ${choices.join(", ")}, not "${given}"`);
    return choice;
  };
}
