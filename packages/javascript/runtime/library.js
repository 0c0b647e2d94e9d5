// The door to Node's library, which stays bytecode until a program imports a module or names one of its globals.
import * as engine from "gg-internal:engine";
import { feedback } from "gg-internal:host";
import { ApiError } from "../sdk/core.js";
import * as shell from "../sdk/shell.js";
import * as say from "./sentences.js";
import * as tasks from "./tasks.js";
import * as timers from "./timers.js";

/** What the library and the running program know of each other. The first two come from main.js, and the rest from the library. */
export const program = { sourceOf: undefined, exit: undefined, process: undefined, end: undefined, print: undefined };

let loader;

export function library() {
  if (!loader) {
    const natives = engine.libraryNatives();
    const start = {};
    natives.compiled("gg/loader")(undefined, undefined, start);
    loader = start.exports({ ApiError, engine, feedback, natives, program, say, shell, tasks, timers, workspace: natives.cwd() });
  }
  return loader;
}

engine.onImport((name) => (/^(gg|lib)\b/.test(name) ? undefined : library().namespace(name)));

/** The module that has each global, and its name there. */
const globals = {
  AbortController: ["internal/abort_controller", "AbortController"],
  AbortSignal: ["internal/abort_controller", "AbortSignal"],
  Buffer: ["buffer", "Buffer"],
  CustomEvent: ["internal/event_target", "CustomEvent"],
  Event: ["internal/event_target", "Event"],
  EventTarget: ["internal/event_target", "EventTarget"],
  URL: ["internal/url", "URL"],
  URLSearchParams: ["internal/url", "URLSearchParams"],
  clearImmediate: ["timers", "clearImmediate"],
  process: ["process"],
  setImmediate: ["timers", "setImmediate"],
};
for (const [name, [id, member]] of Object.entries(globals)) {
  const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true, configurable: true })[name];
  const get = () => set(member ? library().require(id)[member] : library().require(id));
  Object.defineProperty(globalThis, name, { get, set, configurable: true });
}
