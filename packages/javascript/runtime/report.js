// Turns a fault into the one report that the host gets.
import { decodeUtf8, encodeUtf8 } from "gg-internal:engine";
import { feedback } from "gg-internal:host";
import * as gg from "../sdk/index.js";
import { inspect } from "./inspect.js";
import { library } from "./library.js";
import * as say from "./sentences.js";

const maxCauses = 4;

/** Code given to eval has a name in angle brackets, and no file. */
const place = /^ {4}at (?:.* \()?([^\s()<]+):(\d+):(\d+)\)?$/m;

function locate(stack) {
  const match = place.exec(stack);
  return match ? { file: match[1], line: Number(match[2]), column: Number(match[3]) } : undefined;
}

/** A stack's lines. Those that a recursion repeats are given once, and a place inside a JSON text not at all. */
function frames(stack) {
  return [...new Set(stack.split("\n"))].filter((line) => line.startsWith("    at ") && !line.startsWith("    at <input>"));
}

function ownStack(value) {
  return value instanceof Error && typeof value.stack === "string" ? value.stack : "";
}

function headline(value) {
  if (!(value instanceof Error)) return inspect(value);
  // A subclass that sets no name would pass for a plain Error.
  const text = String(value);
  return value.name === "Error" && value.constructor.name ? text.replace(/^Error/, () => value.constructor.name) : text;
}

function causes(error) {
  const found = error instanceof AggregateError ? error.errors.slice(0, maxCauses) : [];
  for (let link = error; link instanceof Error && link.cause !== undefined && found.length < maxCauses; link = link.cause) {
    found.push(link.cause);
  }
  return found.flatMap((cause) => [say.causedBy(headline(cause)), ...frames(ownStack(cause))]);
}

/** An error as the console shows it. */
export function describe(error) {
  return [headline(error), ...frames(ownStack(error)), ...causes(error)].join("\n");
}

/** The engine does not keep a callee's name, but it places a call there. Its columns count bytes. */
function calleeAt(location, sourceOf) {
  const line = location && sourceOf(location.file)?.split("\n")[location.line - 1];
  return line && /^[#$\p{ID_Continue}]+(?=\s*(\?\.)?\()/u.exec(decodeUtf8(encodeUtf8(line).subarray(location.column - 1)))?.[0];
}

function hint(error) {
  if (!(error instanceof ReferenceError)) return undefined;
  if (error.message.startsWith("could not load module")) {
    if (/'((node:)?(https?|net)|axios|node-fetch|undici)'/.test(error.message)) return say.noNetwork;
    const modules = Object.entries(gg).filter(([, value]) => typeof value === "object");
    return say.importable(["gg", ...modules.map(([name]) => `gg:${name}`), ...library().names]);
  }
  const name = /^(\S+) is not defined$/.exec(error.message)?.[1];
  if (name === "gg") return say.importSdkFirst;
  if (library().names.includes(`node:${name}`)) return say.importLibraryFirst(name);
  return name in gg ? say.importFirst(name) : say.absentGlobals.get(name);
}

function classify(value) {
  if (value instanceof gg.ApiError) return { kind: "api-failure", code: value.code };
  const missingExport = value instanceof SyntaxError && value.message.startsWith("Could not find export");
  return { kind: value instanceof ReferenceError || missingExport ? "unknown-name" : "other" };
}

function send(kind, words, stack) {
  feedback.reportError({ kind, message: [words, ...frames(stack)].join("\n"), location: locate(stack) });
}

/** Reports a thrown value. `thrownAt` is the stack to use if the value has none of its own. */
export function reportUncaught(value, thrownAt, sourceOf, { inPromise = false } = {}) {
  let stack = thrownAt;
  try {
    if (locate(ownStack(value))) stack = ownStack(value);
    const location = locate(stack);
    const words = headline(value).replace(/(?<=^TypeError: )the callee/, (vague) => calleeAt(location, sourceOf) || vague);
    const lines = [say.uncaught(inPromise) + words, ...frames(stack), ...causes(value), hint(value)];
    feedback.reportError({ ...classify(value), message: lines.filter(Boolean).join("\n"), location });
  } catch {
    // The value's own getters or toString threw.
    send("other", say.uncaught(inPromise) + say.unprintable, stack);
  }
}

/** Ends the program. The host's side of the arm reads the status from the report's first line. */
export function exit(status, stack) {
  if (status !== 0) send("other", `process.exit: ${status}`, stack);
  feedback.exit(0);
}

export function reportStalled(stack) {
  send("other", say.stalled, stack);
}

export function reportTimeout(stack) {
  send("timeout", say.waitingForTimer, stack);
}
