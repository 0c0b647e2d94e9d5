// All that the guest says to a model in its own words.

export const stalled = "Error: the top-level await can never finish, because nothing is left that could settle its promise";
export const waitingForTimer = "It was waiting for a timer.";
export const unprintable = "a value that cannot be printed";

export const uncaught = (inPromise) => (inPromise ? "Uncaught (in promise) " : "Uncaught ");
export const causedBy = (cause) => `Caused by ${cause}`;
export const importable = (names) => `Only code modules and these can be imported: ${names.map((name) => `"${name}"`).join(", ")}.`;
export const importSdkFirst = 'Import it first: import * as gg from "gg";';
export const importFirst = (name) => `Import it first: import { ${name} } from "gg";`;
export const importLibraryFirst = (name) => `Import it first: import ${name} from "node:${name}";`;

export const noNetwork = 'A program has no network. Run curl with gg.shell.run("curl ..."), which works where commands may reach the host.';
export const lacking = (what) => `gg's Node library has no ${what}.`;
export const useShell = (what) => `child_process cannot ${what} here. Use gg.shell.start, gg.shell.read and gg.shell.stop.`;
export const textOnly = "A command's input and output pass as UTF-8 text. Redirect other bytes from or to a file.";

const isModule = "The program is an ES module.";

/** Why a global that another runtime has is missing. */
export const absentGlobals = new Map([
  ["require", `${isModule} Use import.`],
  ["module", isModule],
  ["__dirname", `${isModule} Use process.cwd().`],
  ["__filename", isModule],
]);
