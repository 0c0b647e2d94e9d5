// Describes one declaration: its kind, its text without bodies, its comment, and the types that it names.

/** A value that is no longer than this is shown in its declaration. */
const maxValue = 80;

const isFunction = (node) => /^(Function|ArrowFunction|TSDeclareFunction|TSFunctionType)/.test(node?.type);
const isClass = (node) => /^Class(Declaration|Expression)$/.test(node?.type);
const isType = (node) => isClass(node) || /^TS(Interface|TypeAlias|Enum)Declaration$/.test(node?.type);

const isDocumentation = ({ type, value }) => type === "CommentBlock" && value.startsWith("*");
const textOf = (comment) => comment.value.replace(/^[ \t]*\* ?/gm, "").trim();

/** The types that comments declare with `@typedef {TYPE} NAME`. */
export function typedefs(comments) {
  return comments.filter(isDocumentation).flatMap((comment) => {
    const text = textOf(comment);
    const [declaration, name] = /^@typedef\s*\{.*?\}[ \t]*([\w$]+)[ \t]*$/ms.exec(text) ?? [];
    return name ? [{ name, kind: "type", declaration, comment: text.replace(declaration, "").trim() }] : [];
  });
}

function commentOf(statement) {
  const comment = statement.leadingComments?.findLast(isDocumentation);
  // Such a comment is about something other than the code below it.
  if (!comment || /(?<!\\)@(typedef|callback|module|file)\b/.test(comment.value)) return "";
  return textOf(comment);
}

/** The names in the types of a comment's tags. Strings and the keys of an object type are none. */
function taggedTypes(comment, tag) {
  const types = comment.matchAll(new RegExp(String.raw`@(?:${tag})\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}`, "g"));
  const words = [...types].flatMap(([, type]) => type.match(/"[^"]*"|'[^']*'|[$_\p{L}][$.\p{ID_Continue}]*(\??:)?/gu) ?? []);
  return words.filter((word) => !/^["']|:$/.test(word));
}

/** The names of the types in a part of a syntax tree. */
function annotatedTypes(node, text) {
  if (typeof node !== "object" || node === null) return [];
  const spell = (part) => text.slice(part.start, part.end);
  const inside = Object.values(node).flatMap((child) => annotatedTypes(child, text));
  if (node.type === "TSTypeReference") return [spell(node.typeName), ...inside];
  // tsc writes import("gg:files").FileRead for a type that it inferred.
  if (node.type === "TSImportType" && node.qualifier) return [`${node.source.value.replace(":", ".")}.${spell(node.qualifier)}`, ...inside];
  return /^TS(?!Any)\w+Keyword$/.test(node.type) ? [spell(node)] : inside;
}

/** A node's text from `start`, less the bodies of its functions and what is private to a class. */
function outline(node, text, start = node.start) {
  const upTo = (end) => text.slice(start, end).trim();
  if (isClass(node)) {
    const members = node.body.body.filter(({ key, accessibility }) => key?.type !== "PrivateName" && accessibility !== "private");
    const lines = members.filter(({ type }) => type !== "StaticBlock").map((member) => `  ${outline(member, text)};\n`);
    return `${upTo(node.body.start)} {${lines.length > 0 ? "\n" : ""}${lines.join("")}}`;
  }
  if (node.params && node.body) {
    const head = upTo(node.body.extra?.parenStart ?? node.body.start);
    return node.type === "ArrowFunctionExpression" ? `${head} …` : head;
  }
  const value = node.type === "ClassProperty" ? node.value : node.init;
  if (!value) return upTo(node.end).replace(/;$/, "");
  if (isFunction(value) || isClass(value)) return outline(value, text, start);
  const end = value.extra?.parenStart ?? value.start;
  return value.end - value.start <= maxValue ? upTo(node.end).replace(/;$/, "") : `${upTo(end)} …`;
}

function declarationOf(name, { statement, node, id, keyword }, text) {
  if (!node) return outline(statement, text);
  if (keyword) return `${keyword} ${name}${id === node.id ? outline(node, text).slice(id.name.length) : ""}`;
  const whole = outline(node, text);
  if (!id) return `export default ${isFunction(node) || isType(node) || whole.length <= maxValue ? whole : "…"}`;
  // It goes by its exported name.
  const before = whole.slice(0, id.start - node.start).replace(/^declare /, "");
  const after = whole.slice(id.end - node.start);
  return name === "default" ? `export default ${before}${after.trimStart()}` : before + name + after;
}

export function describe(name, binding, text) {
  const { statement, node, id, keyword } = binding;
  const variable = id === node?.id ? (node?.init ?? id?.typeAnnotation?.typeAnnotation) : undefined;
  const subject = keyword ? variable : node;
  const comment = commentOf(statement);
  const described = { declaration: declarationOf(name, binding, text), comment };
  if (!isFunction(subject)) return { ...described, kind: isType(subject) ? "type" : "value" };
  // Only JavaScript has bodies here, and it gives its types in the comment.
  const types = (tag, annotations) => (subject.body ? taggedTypes(comment, tag) : annotatedTypes(annotations, text));
  return {
    ...described,
    kind: "function",
    // Each overload has one line.
    declaration: described.declaration.replace(/\n\s*/g, " "),
    parameterTypes: types("param|arg|argument", subject.params),
    returnTypes: types("returns?", subject.returnType),
  };
}
