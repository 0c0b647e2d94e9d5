// Names what a program passes in place of a documentation key.
import { type Check, text } from "./arguments.js";
import * as gg from "./index.js";

/** A key, or a module, function or class that stands for its own. */
export const docsKey: Check<string> = (value, name) => {
  for (const [module, exports] of Object.entries(gg)) {
    if (typeof exports !== "object") continue;
    if (exports === value) return `gg.${module}`;
    const found = Object.entries(exports).find(([, exported]) => exported === value);
    if (found) return `gg.${module}.${found[0]}`;
  }
  return text(typeof value === "function" ? value.name : value, name);
};
