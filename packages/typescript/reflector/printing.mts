// Reads files of declarations, and prints them so that many can be joined into one.
import ts from "typescript";

export const printer: ts.Printer = ts.createPrinter({ removeComments: true });

export function parse(path: string): ts.SourceFile {
  const text = ts.sys.readFile(path);
  if (text === undefined) throw new Error(`cannot read ${path}`);
  return ts.createSourceFile(path, text, ts.ScriptTarget.Latest);
}

/** A file's printed text. If it is a module, which only adds globals, that is declared under a name that leads to nothing. */
export function ambientBody(name: string, file: ts.SourceFile, text: string): string {
  return ts.isExternalModule(file) ? `declare module "gg-internal:${name}" {\n${text.replace(/^declare /gm, "")}\n}` : text;
}
