// Writes declarations as each of the SDK's two languages does. JavaScript keeps its types in JSDoc.
import ts from "typescript";
import { spell } from "./sdk.mjs";

export type Callable = ts.FunctionDeclaration | ts.MethodSignature;
export type Property = ts.PropertySignature | ts.PropertyDeclaration;

export interface Dialect {
  /** `head` is all that comes before the parameters. */
  signature(head: string, callable: Callable): string;
  alias(name: string, type: string): string;
  record(name: string, properties: Property[]): string;
  /** `head` is all that comes before the body. */
  class(head: string, properties: Property[]): string;
}

const typed = (property: Property): string => `${spell(property.name)}${spell(property.questionToken)}: ${spell(property.type)}`;

function body(properties: Property[]): string {
  const readonly = (property: Property): string => (ts.getCombinedModifierFlags(property) & ts.ModifierFlags.Readonly ? "readonly " : "");
  return `{\n${properties.map((each) => `  ${readonly(each)}${typed(each)};\n`).join("")}}`;
}

const typescript: Dialect = {
  signature: (head, { parameters, type }) => `${head}(${parameters.map(spell).join(", ")}): ${spell(type)}`,
  alias: (name, type) => `type ${name} = ${type};`,
  record: (name, properties) => `interface ${name} ${body(properties)}`,
  class: (head, properties) => `${head} ${body(properties)}`,
};

function parameterTag({ name, type, questionToken, initializer }: ts.ParameterDeclaration): string {
  return `@param {${spell(type)}} ${(questionToken ?? initializer) ? `[${spell(name)}]` : spell(name)}`;
}

function bare({ name, initializer, dotDotDotToken }: ts.ParameterDeclaration): string {
  return spell(dotDotDotToken) + spell(name) + (initializer ? ` = ${spell(initializer)}` : "");
}

function field(property: Property): string {
  return `  /** @type {${spell(property.type)}${property.questionToken ? " | undefined" : ""}} */ ${spell(property.name)};\n`;
}

const javascript: Dialect = {
  signature(head, { parameters, type }) {
    const tags = [...parameters.map(parameterTag), ...(spell(type) === "void" ? [] : [`@returns {${spell(type)}}`])];
    return `${tags.length > 0 ? `/** ${tags.join(" ")} */ ` : ""}${head}(${parameters.map(bare).join(", ")})`;
  },
  alias: (name, type) => `/** @typedef {${type}} ${name} */`,
  record: (name, properties) => javascript.alias(name, `{ ${properties.map(typed).join(", ")} }`),
  class: (head, properties) => `${head} {\n${properties.map(field).join("")}}`,
};

export const dialects: Record<string, Dialect> = { javascript, typescript };
