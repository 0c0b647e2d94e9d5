// node.mjs INDEX LIBRARY: prints the declarations of @types/node, whose index is INDEX, cut to what the file LIBRARY
// says that the guest has. A type from a part that is gone becomes `never`, so that it drops out of a union.
import ts from "typescript";
import { type Library, readLibrary } from "./library.mjs";
import { ambientBody, parse, printer } from "./printing.mjs";

const [index, libraryPath] = ts.sys.args;
if (index === undefined || libraryPath === undefined) throw new Error("usage: node.mjs INDEX LIBRARY");
const library: Library = readLibrary(libraryPath);
const fileNamed = (name: string): ts.SourceFile => parse(index.replace(/index\.d\.ts$/, `${name}.d.ts`));

/** Globals that the guest lacks, or that globals.d.ts declares as the guest has them. */
const absentGlobals = ["Blob", "File", "URLPattern", "TextDecoder", "TextEncoder", "atob", "btoa", "console", "gc", "ErrorConstructor"];

/** Types of parts that are gone, which other modules name. */
const absentTypes = ["Blob", "CallTracker", "Control", "File", "KeyObject", "NodeBlob", "URLPattern", "webcrypto"];

/** What the kept declarations name, and the guest has in a simpler form. */
const preamble = `
declare namespace NodeJS {
  type Timeout = number;
  interface Immediate {}
}
declare function setImmediate<A extends unknown[]>(callback: (...args: A) => void, ...args: A): NodeJS.Immediate;
declare function setImmediate(callback: (nothing: undefined) => void): NodeJS.Immediate;
declare function clearImmediate(immediate: NodeJS.Immediate | undefined): void;
declare module "gg-internal:terminal" {
  import { Readable, Writable } from "node:stream";
  interface ReadStream extends Readable { isTTY?: boolean }
  interface WriteStream extends Writable { isTTY?: boolean; columns?: number; rows?: number }
}`;

const nameOf = (node: ts.Node): string | undefined => {
  const { name } = (ts.isVariableStatement(node) ? node.declarationList.declarations[0] : node) as { name?: ts.Node };
  return name && ts.isIdentifier(name) ? name.text : undefined;
};

const idOf = (specifier: ts.Node): string => (specifier as ts.StringLiteral).text.replace(/^node:/, "");
const exists = (specifier: ts.Node): boolean => Object.hasOwn(library, idOf(specifier));

function leftmost(name: ts.Node): string {
  if (ts.isQualifiedName(name)) return leftmost(name.left);
  return ts.isPropertyAccessExpression(name) ? leftmost(name.expression) : ts.isIdentifier(name) ? name.text : "";
}

function namesIn(node: ts.Node, found = new Set<string>()): Set<string> {
  if (ts.isIdentifier(node)) found.add(node.text);
  node.forEachChild((child) => void namesIn(child, found));
  return found;
}

/** The statements of a module that gg wrote itself: what it exports, and the types that those lead to. */
function needed(statements: readonly ts.Statement[], only: string[]): ts.Statement[] {
  const wanted = new Set(only);
  const isKept = (each: ts.Statement): boolean => {
    const name = nameOf(each);
    if (ts.isFunctionDeclaration(each) || ts.isVariableStatement(each)) return only.includes(name ?? "");
    return name === undefined || wanted.has(name);
  };
  for (let size = 0; size < wanted.size; ) {
    size = wanted.size;
    for (const each of statements) if (nameOf(each) !== undefined && isKept(each)) namesIn(each, wanted);
    for (const name of absentTypes) wanted.delete(name);
  }
  // No program can construct these, so only their types stay.
  const asType = (each: ts.Statement): ts.Statement => {
    if (!ts.isClassDeclaration(each) || !each.name) return each;
    const members = each.members.filter((member) => !ts.isConstructorDeclaration(member)) as unknown as ts.TypeElement[];
    return ts.factory.createInterfaceDeclaration(undefined, each.name, each.typeParameters, each.heritageClauses, members);
  };
  return statements.filter(isKept).map(asType);
}

/** Members of a kept type that the guest's object lacks. */
const absentMembers: Record<string, string[]> = {
  ChildProcess: ["channel", "connected", "disconnect", "pid", "ref", "send", "unref"],
  ProcessVersions: ["ares", "http_parser", "modules", "openssl", "uv", "v8", "zlib"],
  SpawnSyncReturns: ["pid"],
};

function cut(root: ts.Statement, id: string): ts.Node {
  const { only, without = [] } = library[id] ?? {};
  const gone = new Set([...without, ...absentTypes]);
  const collect = (node: ts.Node): void => {
    if (ts.isImportDeclaration(node) && !exists(node.moduleSpecifier) && idOf(node.moduleSpecifier) !== "tty") namesIn(node, gone);
    node.forEachChild(collect);
  };
  collect(root);

  const isGone = (node: ts.Node, parent: ts.Node): boolean => {
    const name = nameOf(node) ?? "";
    if (ts.isImportSpecifier(node) || ts.isExportSpecifier(node)) return gone.has((node.propertyName ?? node.name).text);
    if (ts.isHeritageClause(node)) return node.types.every((each) => gone.has(leftmost(each.expression)));
    if (ts.isInterfaceDeclaration(parent) && ts.isTypeElement(node)) {
      if (parent.name.text === "Process") return !only?.includes(name) && !/^(on|once|addListener)$/.test(name);
      if (absentMembers[parent.name.text]?.includes(name)) return true;
    }
    const isCall = ts.isMethodDeclaration(node) || ts.isMethodSignature(node);
    return (ts.isStatement(node) || isCall) && without.includes(name);
  };

  const [result] = ts.transform<ts.Node>(root, [
    (context) => {
      const visit = (node: ts.Node, parent: ts.Node): ts.Node | undefined => {
        if (isGone(node, parent)) return undefined;
        if (ts.isImportDeclaration(node) && !exists(node.moduleSpecifier)) {
          const terminal = ts.factory.createStringLiteral("gg-internal:terminal");
          return idOf(node.moduleSpecifier) === "tty"
            ? ts.factory.createImportDeclaration(undefined, node.importClause, terminal)
            : undefined;
        }
        const named = ts.isTypeReferenceNode(node) ? node.typeName : ts.isTypeQueryNode(node) ? node.exprName : undefined;
        const imported = ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument) ? node.argument.literal : undefined;
        const member = ts.isImportTypeNode(node) ? node.qualifier : named;
        if ((member && gone.has(leftmost(member))) || (imported && !exists(imported))) {
          return ts.factory.createKeywordTypeNode(ts.SyntaxKind.NeverKeyword);
        }
        let kept = node;
        if (ts.isModuleBlock(node) && nameOf(parent) === "global") {
          kept = ts.factory.updateModuleBlock(node, withoutAbsent(node.statements));
        } else if (ts.isModuleBlock(node) && parent === root && only && id !== "process") {
          kept = ts.factory.updateModuleBlock(node, needed(node.statements, only));
        }
        return ts.visitEachChild(kept, (child) => visit(child, kept), context);
      };
      return (node) => ts.visitEachChild(node, (child) => visit(child, node), context);
    },
  ]).transformed;
  return result ?? root;
}

const withoutAbsent = (statements: readonly ts.Statement[]): ts.Statement[] =>
  statements.filter((each) => !absentGlobals.includes(nameOf(each) ?? ""));

function declarations(name: string): string {
  const file = fileNamed(name);
  const printed = withoutAbsent(file.statements).flatMap((statement) => {
    const specifier = ts.isModuleDeclaration(statement) && ts.isStringLiteral(statement.name) ? statement.name : undefined;
    if (specifier && !exists(specifier)) return [];
    // The module with the prefix only passes the other on.
    const id = specifier && !specifier.text.startsWith("node:") ? specifier.text : "";
    return printer.printNode(ts.EmitHint.Unspecified, cut(statement, id), file);
  });
  return ambientBody(name, file, printed.join("\n"));
}

const globals = [
  "compatibility/iterators",
  "globals.typedarray",
  "buffer.buffer",
  "globals",
  "web-globals/abortcontroller",
  "web-globals/events",
];
const files = Object.keys(library).filter((id) => ts.sys.fileExists(index.replace(/index\.d\.ts$/, `${id}.d.ts`)));
ts.sys.write(`${[preamble, ...[...globals, ...files].map(declarations)].join("\n")}\n`);
