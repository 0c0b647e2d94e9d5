// bundle.mjs LIB GLOBALS DECLARATION...: prints all that a program is checked against, as one file without comments.
// It holds tsc's library LIB with those that it refers to, the guest's GLOBALS, and the public ones of the SDK's
// DECLARATIONs as ambient modules. tsc then has one file to read and nothing to resolve.
import ts from "typescript";
import { ambientBody, parse, printer } from "./printing.mjs";

/** What the guest lacks of the language: Temporal, the newest of Intl, decorators' metadata, Atomics, and RegExp's last match. */
const absentLibraries = /lib\.(esnext\.(date|decorators|intl|temporal)|es2025\.intl)\.d\.ts$/;
const lastMatch = /^ {4}"(\$.|input|lastMatch|lastParen|leftContext|rightContext)": string;\n/gm;
const isAtomics = (statement: string): boolean => /^(interface|declare var) Atomics\b/.test(statement);

/** Unless it is told their variance, tsc works it out from every helper method, which can add a sixth to a check. */
const builtInIterator = /^interface (Array|Map|RegExpString|Set|String)Iterator<T>/gm;

function print(file: ts.SourceFile): string {
  const statements = file.statements.map((each) => printer.printNode(ts.EmitHint.Unspecified, each, file));
  return statements
    .filter((each) => !isAtomics(each))
    .join("\n")
    .replace(lastMatch, "")
    .replace(builtInIterator, "interface $1Iterator<out T>");
}

/** A library after those that it refers to, as the order of overloads depends on it. */
function library(path: string, seen: Set<string>): string[] {
  if (seen.has(path) || absentLibraries.test(path)) return [];
  seen.add(path);
  const file = parse(path);
  const beside = (name: string): string => path.replace(/[^/]*$/, `lib.${name}.d.ts`);
  return [...file.libReferenceDirectives.flatMap((lib) => library(beside(lib.fileName), seen)), ambientBody("language", file, print(file))];
}

/** The module in NAME.d.ts, and those that it imports. */
function ambient(name: string, paths: string[], seen: Set<string>): string[] {
  if (seen.has(name)) return [];
  seen.add(name);
  const path = paths.find((each) => each.endsWith(`/${name}.d.ts`));
  if (path === undefined) throw new Error(`the SDK has no ${name}.d.ts`);
  const text = print(parse(path));
  const sibling = /"\.\/(\w+)\.js"/g;
  const body = text.replace(sibling, '"gg:$1"').replace(/^(export )?declare /gm, "$1");
  const imported = [...text.matchAll(sibling)].flatMap(([, other = ""]) => ambient(other, paths, seen));
  return [`declare module "${name === "index" ? "gg" : `gg:${name}`}" {\n${body}\n}`, ...imported];
}

const [lib, globals, ...declarations] = ts.sys.args;
if (lib === undefined || globals === undefined) throw new Error("usage: bundle.mjs LIB GLOBALS DECLARATION...");
const declared = new Set<string>();
// Only generated modules import "gg:tools", so the index does not lead to it.
const modules = ["index", "tools"].flatMap((name) => ambient(name, declarations, declared));
const parts = [...library(lib, new Set()), print(parse(globals)), ...modules];
ts.sys.write(`${parts.filter(Boolean).join("\n")}\n`);
