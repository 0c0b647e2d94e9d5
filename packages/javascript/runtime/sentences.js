// All that the guest says to a model in its own words.

export const stalled = "Error: the top-level await can never finish, because nothing is left that could settle its promise";
export const waitingForTimer = "It was waiting for a timer.";
export const unprintable = "a value that cannot be printed";

export const uncaught = (inPromise) => (inPromise ? "Uncaught (in promise) " : "Uncaught ");
export const causedBy = (cause) => `Caused by ${cause}`;
export const importable = (names) => `Only code modules and these can be imported: ${names.map((name) => `"${name}"`).join(", ")}.`;
export const importSdkFirst = 'Import it first: import * as gg from "gg";';
export const importFirst = (name) => `Import it first: import { ${name} } from "gg";`;

const noNode = "The program is an ES module, and does not run in Node.";

/** Why a global that another runtime has is missing. */
export const absentGlobals = new Map([
  ["fetch", "A program has no network."],
  ["require", `${noNode} Use import.`],
  ["module", noNode],
  ["process", noNode],
  ["__dirname", noNode],
  ["__filename", noNode],
  ["Buffer", `${noNode} Use Uint8Array, TextEncoder and TextDecoder.`],
  ["Intl", "This engine has no locale data."],
]);
