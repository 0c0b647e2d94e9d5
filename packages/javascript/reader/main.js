// Reads a code module without running any of it, and prints the result as JSON. The host supplies the "lib:gg-" modules.
import { exportsOf } from "lib:gg-exports";
import input from "lib:gg-input";
import { parse } from "lib:gg-parser";

/** The probe imports the module and then one that does not exist, so the engine compiles the first and runs neither. */
async function engineError() {
  const error = await import("lib:gg-probe").catch((thrown) => thrown);
  if (error.message === `could not load module '${input.absent}'`) return undefined;
  const [, line = 0, column = 0] = /\.js:(\d+):(\d+)/.exec(error.stack) ?? [];
  return { name: error.name, message: error.message, line: Number(line), column: Number(column) };
}

function read() {
  const plugins = input.typed ? [["typescript", { dts: true }]] : [];
  try {
    // Whether the code is valid has been judged already, by the engine or by tsc.
    const file = parse(input.text, { sourceType: "module", errorRecovery: true, plugins });
    return { exports: exportsOf(file, input.text) };
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
    return { unreadable: error.message };
  }
}

const error = input.compile ? await engineError() : undefined;
console.log(JSON.stringify(error ? { error } : read()));
