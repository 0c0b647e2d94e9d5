// Installs the globals, and runs one program to its end.
import { evaluate, lastTopLevelAwait, onRejection, promiseResult, promiseState, runJobs, thrownAt } from "gg-internal:engine";
import { console } from "./console.js";
import { crypto } from "./crypto.js";
import { TextDecoder, TextEncoder } from "./encoding.js";
import { reportStalled, reportTimeout, reportUncaught } from "./report.js";
import { structuredClone } from "./structured_clone.js";
import { clearTimer, performance, runNextEvent, setInterval, setTimeout, sleepToDeadline, Timeout } from "./timers.js";

const programFile = "program.js";

const globals = {
  clearInterval: clearTimer,
  clearTimeout: clearTimer,
  console,
  crypto,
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
  else unhandled.set(promise, { reason, stack: thrownAt(reason) });
});

/** Runs a program, with the code modules' sources by key, until it fails or nothing is left to do. */
export function run(program, modules) {
  const sourceOf = (file) => (file === programFile ? program : modules[file.slice(0, -".js".length)]);
  try {
    const completion = evaluate(programFile, program);
    do {
      runJobs();
      if (promiseState(completion) === "rejected") {
        const reason = promiseResult(completion);
        return reportUncaught(reason, unhandled.get(completion)?.stack || lastTopLevelAwait(), sourceOf);
      }
      if (unhandled.size > 0) {
        const [{ reason, stack }] = unhandled.values();
        return reportUncaught(reason, stack, sourceOf, { inPromise: true });
      }
    } while (runNextEvent());
    if (promiseState(completion) === "pending") reportStalled(lastTopLevelAwait());
  } catch (thrown) {
    if (!(thrown instanceof Timeout)) return reportUncaught(thrown, thrownAt(thrown), sourceOf);
    // The report comes first, since a busy machine may not wake the program before the host stops it.
    reportTimeout(thrown.stack);
    sleepToDeadline();
  }
}
