// Reads packages/javascript/node/library.json, the one list of the Node modules that the guest has.
import ts from "typescript";

/** By each module's name: all that it exports if gg wrote it, or else what Node's own has and the guest's lacks. */
export type Library = Record<string, { only?: string[]; without?: string[] }>;

export function readLibrary(path: string): Library {
  const text = ts.sys.readFile(path);
  if (text === undefined) throw new Error(`cannot read ${path}`);
  return JSON.parse(text).modules;
}
