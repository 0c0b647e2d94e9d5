// Installs the globals, and runs one program to its end.
import { evaluate, lastTopLevelAwait, onRejection, promiseResult, promiseState, runJobs, thrownAt } from "gg-internal:engine";
import { setHostZone } from "../intl/zones.js";
import { console } from "./console.js";
import { crypto } from "./crypto.js";
import { TextDecoder, TextEncoder } from "./encoding.js";
import { program } from "./library.js";
import { exit, reportStalled, reportTimeout, reportUncaught } from "./report.js";
import { noNetwork } from "./sentences.js";
import { structuredClone } from "./structured_clone.js";
import { currentOrigin, settle } from "./tasks.js";
import { clearTimer, performance, runNextEvent, setInterval, setTimeout, sleepToDeadline, Timeout } from "./timers.js";

const programFile = "program.js";

const globals = {
  clearInterval: clearTimer,
  clearTimeout: clearTimer,
  console,
  crypto,
  async fetch() {
    throw new TypeError(noNetwork);
  },
  global: globalThis,
  performance,
  setInterval,
  setTimeout,
  structuredClone,
  TextDecoder,
  TextEncoder,
};
for (const [name, value] of Object.entries(globals)) {
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}

/** The rejected promises that have no handler yet, oldest first. */
const unhandled = new Map();

onRejection((promise, reason, handled) => {
  if (handled) unhandled.delete(promise);
  else unhandled.set(promise, { reason, stack: thrownAt(reason) || currentOrigin() });
});

program.exit = exit;

let inLastHandler = false;

/** Gives a failure to the program's own handler on `process`, and reports whether it has one. */
function rescued(value, rejected) {
  const { process } = program;
  if (inLastHandler || !process?.emit) return false;
  if (rejected && process.emit("unhandledRejection", value, rejected)) return true;
  // What this handler throws ends the program.
  inLastHandler = true;
  const handled = process.emit("uncaughtException", value, rejected ? "unhandledRejection" : "uncaughtException");
  inLastHandler = false;
  return handled;
}

function fail(value, stack, options) {
  reportUncaught(value, stack, program.sourceOf, options);
  try {
    program.process?.emit?.("exit", 1);
  } catch {
    // The first failure stands.
  }
}

/** Whether a listener for `beforeExit` has found more to do. */
function revived() {
  if (!program.process?.emit?.("beforeExit", program.process.exitCode ?? 0)) return false;
  settle();
  return runNextEvent();
}

let topLevelFailed = false;

/** Runs the event loop until the program fails or nothing is left to do. */
function finish(completion) {
  do {
    settle();
    if (!topLevelFailed && promiseState(completion) === "rejected") {
      topLevelFailed = true;
      const [reason, stack] = [promiseResult(completion), unhandled.get(completion)?.stack];
      unhandled.delete(completion);
      if (!rescued(reason)) return fail(reason, stack || lastTopLevelAwait());
      settle();
    }
    for (const [promise, { reason, stack }] of unhandled) {
      unhandled.delete(promise);
      if (!rescued(reason, promise)) return fail(reason, stack, { inPromise: true });
      settle();
    }
  } while (runNextEvent() || revived());
  if (promiseState(completion) === "pending") reportStalled(lastTopLevelAwait());
  else program.end?.();
}

/** Runs a program, with the code modules' sources by key. */
export function run(source, modules) {
  setHostZone(modules["gg-zone"]);
  program.sourceOf = (file) => (file === programFile ? source : modules[file.slice(0, -".js".length)]);
  let completion;
  let start = () => {
    completion = evaluate(programFile, source);
    // As in Node, the jobs of a module's top level come before its ticks.
    runJobs();
  };
  for (;;) {
    try {
      start();
      return finish(completion);
    } catch (thrown) {
      if (thrown instanceof Timeout) {
        // The report comes first, since a busy machine may not wake the program before the host stops it.
        reportTimeout(thrown.stack);
        return sleepToDeadline();
      }
      if (!completion || inLastHandler || !program.process?.listenerCount?.("uncaughtException")) {
        return fail(thrown, thrownAt(thrown) || currentOrigin());
      }
      start = () => rescued(thrown);
    }
  }
}
