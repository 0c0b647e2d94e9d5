// Reflects a module's functions.
import ts from "typescript";
import { commentOf, description, type Prose, prose, tags, thrown } from "./comment.mjs";
import type { Callable } from "./dialect.mjs";
import { type Module, type Sdk, spell } from "./sdk.mjs";
import { isType, methodsOf } from "./types.mjs";

interface Parameter {
  name: string;
  type: string;
  optional: boolean;
  passed: "position" | "name";
  default?: string;
  description: string;
  fields?: Parameter[];
}

interface Signature {
  text: string;
  parameters: Parameter[];
}

interface FunctionEntry extends Prose {
  operation: string;
  module: string;
  kind: "function" | "method";
  receiver?: string;
  name: string;
  fqn: string;
  signatures: Signature[];
  returns: string[];
  types: string[];
  throws: string[];
  aliasOf?: string;
}

function field(property: ts.PropertySignature): Parameter {
  return {
    name: spell(property.name),
    type: spell(property.type),
    optional: property.questionToken !== undefined,
    passed: "name",
    description: description(commentOf(property)),
  };
}

function signature(sdk: Sdk, name: string, declaration: Callable): Signature {
  const documented = new Map(
    tags(commentOf(declaration), "param")
      .filter(ts.isJSDocParameterTag)
      .map((tag) => [tag.name.getText(), description(tag)]),
  );
  const parameters = declaration.parameters.map(
    (parameter): Parameter => ({
      name: spell(parameter.name),
      type: spell(parameter.type),
      optional: (parameter.questionToken ?? parameter.initializer) !== undefined,
      passed: "position",
      default: spell(parameter.initializer),
      description: documented.get(spell(parameter.name)) ?? "",
      fields: sdk.properties(parameter).map(field),
    }),
  );
  // A documented name that is no parameter is listed too, for the rule to refuse.
  for (const [invented, text] of documented) {
    if (!parameters.some((parameter) => parameter.name === invented)) {
      parameters.push({ name: invented, type: "", optional: false, passed: "position", description: text });
    }
  }
  const head = ts.isMethodSignature(declaration) ? name : `function ${name}`;
  return { text: sdk.dialect.signature(head, declaration), parameters };
}

function entry(sdk: Sdk, module: Module, name: string, overloads: Callable[]): FunctionEntry {
  const comment = overloads[0] && commentOf(overloads[0]);
  return {
    operation: description(tags(comment, "operation")[0]),
    module: module.id,
    kind: "function",
    name,
    fqn: `${module.path}.${name}`,
    ...prose(comment),
    signatures: overloads.map((each) => signature(sdk, name, each)),
    returns: sdk.references(overloads.map((each) => each.type)),
    types: sdk.references(overloads.flatMap((each) => each.parameters.map((parameter) => parameter.type))),
    throws: [...new Set(thrown(comment).map(({ type }) => sdk.qualify(type)))],
  };
}

/** Every export that is not a type counts, so that a constant or an arrow function is refused and not passed over. */
export function reflectFunctions(sdk: Sdk, module: Module): FunctionEntry[] {
  return [...module.exports]
    .filter(([, declarations]) => !declarations.some(isType))
    .map(([name, declarations]) => {
      const all = declarations.filter(ts.isFunctionDeclaration);
      return entry(sdk, module, name, all.length > 1 ? all.filter((each) => !each.body) : all);
    });
}

/** An interface's method is an alias of the function that binds the same operation. */
export function reflectMethods(sdk: Sdk, module: Module, functions: FunctionEntry[]): FunctionEntry[] {
  return [...module.exports].flatMap(([type, declarations]) =>
    declarations.flatMap(methodsOf).map((method): FunctionEntry => {
      const alias = entry(sdk, module, spell(method.name), [method]);
      const receiver = `${module.path}.${type}`;
      const aliasOf = functions.find((each) => each.operation === alias.operation)?.fqn ?? alias.operation;
      return { ...alias, kind: "method", receiver, fqn: `${receiver}.${alias.name}`, aliasOf };
    }),
  );
}
