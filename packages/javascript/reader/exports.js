// Finds what a module exports, in the syntax tree of its JavaScript or of its TypeScript declarations.
import { describe, typedefs } from "lib:gg-declarations";

/** The identifiers that a pattern binds. */
function bound(pattern) {
  if (!pattern) return [];
  if (pattern.type === "Identifier") return [pattern];
  const parts = pattern.elements ?? pattern.properties ?? [pattern.left ?? pattern.argument ?? pattern.value];
  return parts.flatMap(bound);
}

/** tsc declares `tool.async` in a namespace. Every tool has one, and the prompt says so once. */
const isAsyncForm = (node) =>
  node.type === "TSModuleDeclaration" && node.body?.body?.length === 1 && bindings(node.body.body[0])[0]?.id.name === "async";

/** What a top-level statement declares. The comment is above `statement`, and `node` is the declaration inside it. */
function bindings(statement) {
  const node = statement.declaration ?? statement;
  if (node.type === "VariableDeclaration") {
    return node.declarations.flatMap((each) => bound(each.id).map((id) => ({ statement, node: each, id, keyword: node.kind })));
  }
  if (isAsyncForm(node)) return [];
  return node.id?.type === "Identifier" ? [{ statement, node, id: node.id }] : [];
}

const nameOf = (node) => node.name ?? node.value;

/** The pairs of an exported name and a binding that one statement gives. */
function exported(statement, locals) {
  const { type, declaration, specifiers, source } = statement;
  const resolve = (name, local) => (locals.get(local) ?? [{ statement }]).map((binding) => [name, binding]);
  if (type === "ExportDefaultDeclaration") {
    if (declaration.type === "Identifier") return resolve("default", declaration.name);
    return [["default", { statement, node: declaration, id: declaration.id }]];
  }
  if (type === "ExportNamedDeclaration" && !declaration) {
    return specifiers.flatMap((each) => resolve(nameOf(each.exported), source ? undefined : each.local.name));
  }
  return type === "ExportNamedDeclaration" ? bindings(statement).map((binding) => [binding.id.name, binding]) : [];
}

/** Overloads, and a type and a value of one name, become one export. */
function merge(name, parts) {
  const distinct = (field) => [...new Set(parts.flatMap((part) => part[field] ?? []))].filter(Boolean);
  return {
    name,
    kind: parts.some((part) => part.kind === "function") ? "function" : parts[0].kind,
    declaration: distinct("declaration").join("\n"),
    comment: distinct("comment").join("\n\n"),
    parameterTypes: distinct("parameterTypes"),
    returnTypes: distinct("returnTypes"),
  };
}

export function exportsOf({ program, comments }, text) {
  const locals = Map.groupBy(program.body.flatMap(bindings), (binding) => binding.id.name);
  const pairs = program.body.flatMap((statement) => exported(statement, locals));
  const declared = [...Map.groupBy(pairs, ([name]) => name)].map(([name, group]) =>
    merge(
      name,
      group.map(([, binding]) => describe(name, binding, text)),
    ),
  );
  const names = new Set(declared.map(({ name }) => name));
  return [...declared, ...typedefs(comments).filter(({ name }) => !names.has(name))];
}
