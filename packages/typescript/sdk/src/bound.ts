import * as gg from "./index.js";

/** The functions that are not named after their operation's key. */
const renamed: Record<string, string> = { "shell.run": "shell.shell" };

function operationOf(module: string, name: string): string {
  const id = `${module}.${name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)}`;
  return renamed[id] ?? id;
}

/** The operations that the SDK binds, read from what its modules really export. */
export const boundOperations: string[] = Object.entries(gg)
  .filter(([module, exports]) => module !== "core" && typeof exports === "object")
  .flatMap(([module, exports]) => Object.keys(exports).map((name) => operationOf(module, name)));
