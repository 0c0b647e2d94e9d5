// Reflects a module's interfaces, type aliases and classes.
import ts from "typescript";
import { commentOf, description, type Prose, prose, tags } from "./comment.mjs";
import type { Property } from "./dialect.mjs";
import { type Module, type Sdk, spell } from "./sdk.mjs";

type Declaration = ts.InterfaceDeclaration | ts.TypeAliasDeclaration | ts.ClassDeclaration;

interface Member {
  name: string;
  type?: string;
  description: string;
}

interface TypeEntry extends Prose {
  fqn: string;
  module: string;
  name: string;
  declaration: string;
  members: Member[];
  methods: string[];
  types: string[];
}

export function isType(node: ts.Node): node is Declaration {
  return ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isClassDeclaration(node);
}

/** They are left out of the type's declaration, because a model is shown only the methods that it was granted. */
export function methodsOf(node: ts.Node): ts.MethodSignature[] {
  return ts.isInterfaceDeclaration(node) ? node.members.filter(ts.isMethodSignature) : [];
}

/** The strings of a union, each described by a tag `@value STRING DESCRIPTION`. */
function values(alias: ts.TypeAliasDeclaration): Member[] {
  const cases = ts.isUnionTypeNode(alias.type) ? alias.type.types : [];
  const described = new Map(
    tags(commentOf(alias), "value").map((tag) => {
      const [value, ...words] = description(tag).split(" ");
      return [JSON.stringify(value), words.join(" ")];
    }),
  );
  return cases
    .filter((each) => ts.isLiteralTypeNode(each) && ts.isStringLiteral(each.literal))
    .map((each) => ({ name: spell(each), description: described.get(spell(each)) ?? "" }));
}

function shape(sdk: Sdk, name: string, type: Declaration): Pick<TypeEntry, "declaration" | "members" | "types"> {
  const member = (property: Property): Member => ({
    name: spell(property.name),
    type: spell(property.type),
    description: description(commentOf(property)),
  });
  if (ts.isTypeAliasDeclaration(type)) {
    const members = ts.isTypeLiteralNode(type.type) ? sdk.properties(type).map(member) : values(type);
    return { declaration: sdk.dialect.alias(name, spell(type.type)), members, types: sdk.references([type.type]) };
  }
  const isClass = ts.isClassDeclaration(type);
  const properties: Property[] = isClass ? type.members.filter(ts.isPropertyDeclaration) : sdk.properties(type);
  const head = ["class", name, ...(type.heritageClauses ?? []).map((each) => each.getText())].join(" ");
  return {
    declaration: isClass ? sdk.dialect.class(head, properties) : sdk.dialect.record(name, properties),
    members: properties.map(member),
    types: sdk.references(properties.map((property) => property.type)),
  };
}

export function reflectTypes(sdk: Sdk, module: Module): TypeEntry[] {
  return [...module.exports].flatMap(([name, declarations]) =>
    declarations.filter(isType).map((type) => ({
      fqn: `${module.path}.${name}`,
      module: module.id,
      name,
      ...prose(commentOf(type)),
      ...shape(sdk, name, type),
      methods: methodsOf(type).map((method) => `${module.path}.${name}.${spell(method.name)}`),
    })),
  );
}
