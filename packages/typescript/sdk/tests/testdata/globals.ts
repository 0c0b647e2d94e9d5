import { views } from "gg";

/** The members that the guest's object lacks. tsc sees to it that every declared one is listed. */
function lacking<T extends object>(object: T, declared: Record<keyof T, 0>): string[] {
  return Object.keys(declared).filter((name) => !(name in object));
}

const consoleMethods = {
  assert: 0,
  clear: 0,
  count: 0,
  countReset: 0,
  debug: 0,
  dir: 0,
  dirxml: 0,
  error: 0,
  group: 0,
  groupCollapsed: 0,
  groupEnd: 0,
  info: 0,
  log: 0,
  table: 0,
  time: 0,
  timeEnd: 0,
  timeLog: 0,
  trace: 0,
  warn: 0,
} as const;

const functions = [atob, btoa, structuredClone, queueMicrotask, setTimeout, clearTimeout, setInterval, clearInterval];
const missing = [
  ...lacking(console, consoleMethods),
  ...lacking(performance, { now: 0, timeOrigin: 0 }),
  ...lacking<Pick<DOMException, "code">>(new DOMException(), { code: 0 }),
  ...lacking(crypto, { getRandomValues: 0, randomUUID: 0 }),
  ...lacking(new TextEncoder(), { encoding: 0, encode: 0, encodeInto: 0 }),
  ...lacking(new TextDecoder(), { encoding: 0, fatal: 0, ignoreBOM: 0, decode: 0 }),
  ...functions.filter((each) => typeof each !== "function"),
];
views.openText("globals", `missing: ${missing.join(", ")}`);
