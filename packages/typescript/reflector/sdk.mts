// Finds the SDK's public modules, and what the names in them refer to.
import ts from "typescript";
import type { Dialect } from "./dialect.mjs";

export interface Module {
  id: string;
  path: string;
  file: ts.SourceFile;
  /** The declarations of each exported name, in the order of the source. Overloads are several. */
  exports: Map<string, ts.Declaration[]>;
}

export class Sdk {
  readonly modules: Module[] = [];
  readonly dialect: Dialect;
  readonly #checker: ts.TypeChecker;

  constructor(index: string, dialect: Dialect) {
    this.dialect = dialect;
    const program = ts.createProgram([index], { noLib: true, types: [], moduleResolution: ts.ModuleResolutionKind.Bundler });
    this.#checker = program.getTypeChecker();
    const root = program.getSourceFile(index);
    if (!root) throw new Error(`cannot read ${index}`);
    for (const [id, [file]] of this.#exportsOf(root)) {
      if (file && ts.isSourceFile(file)) this.modules.push({ id, path: `gg.${id}`, file, exports: this.#exportsOf(file) });
    }
  }

  #exportsOf(file: ts.SourceFile): Map<string, ts.Declaration[]> {
    const module = this.#checker.getSymbolAtLocation(file);
    const symbols = module ? this.#checker.getExportsOfModule(module) : [];
    return new Map(symbols.map((symbol) => [symbol.name, this.#declarationsOf(symbol)]));
  }

  #declarationsOf(symbol: ts.Symbol): ts.Declaration[] {
    return (symbol.flags & ts.SymbolFlags.Alias ? this.#checker.getAliasedSymbol(symbol) : symbol).declarations ?? [];
  }

  /** The qualified names of the SDK's types that the nodes mention, public or not, for the rule to judge. */
  references(nodes: (ts.Node | undefined)[]): string[] {
    const found = new Set<string>();
    const visit = (node: ts.Node): void => {
      const symbol = ts.isTypeReferenceNode(node) ? this.#checker.getSymbolAtLocation(node.typeName) : undefined;
      const [declaration] = symbol ? this.#declarationsOf(symbol) : [];
      if (symbol && declaration && !ts.isTypeParameterDeclaration(declaration)) {
        const module = this.modules.find((each) => each.file === declaration.getSourceFile());
        found.add(module ? `${module.path}.${symbol.name}` : symbol.name);
      }
      ts.forEachChild(node, visit);
    };
    for (const node of nodes) if (node) visit(node);
    return [...found];
  }

  /** Qualifies a type's name from a comment, where it need not be in scope. */
  qualify(name: string): string {
    const module = this.modules.find((each) => each.exports.has(name));
    return module ? `${module.path}.${name}` : name;
  }

  /** The declared properties of an object type, inherited ones included. Any other type has none. */
  properties(node: ts.Node): ts.PropertySignature[] {
    const type = this.#checker.getNonNullableType(this.#checker.getTypeAtLocation(node));
    if (!(type.flags & ts.TypeFlags.Object)) return [];
    return type
      .getProperties()
      .flatMap((property) => property.declarations ?? [])
      .filter(ts.isPropertySignature);
  }
}

/** A node's source, on one line and without comments. */
export function spell(node: ts.Node | undefined): string {
  if (!node) return "";
  const printer = ts.createPrinter({ removeComments: true });
  return printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()).replace(/\s*\n\s*/g, " ");
}
