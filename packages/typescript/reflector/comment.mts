// Reads doc comments.
import ts from "typescript";

export interface Prose {
  brief: string;
  detail?: string;
}

function comments(node: ts.Node): ts.JSDoc[] {
  return node.getChildren().filter(ts.isJSDoc);
}

function isModuleComment(comment: ts.JSDoc): boolean {
  return tags(comment, "module").length > 0;
}

/** The comment directly above a declaration. */
export function commentOf(node: ts.Node): ts.JSDoc | undefined {
  return comments(node).findLast((comment) => !isModuleComment(comment));
}

/** The comment marked `@module` that opens a file. */
export function moduleComment(file: ts.SourceFile): ts.JSDoc | undefined {
  return comments(file.statements[0] ?? file.endOfFileToken).find(isModuleComment);
}

export function tags(comment: ts.JSDoc | undefined, name: string): ts.JSDocTag[] {
  return comment?.tags?.filter((tag) => tag.tagName.text === name) ?? [];
}

function rawText(node: ts.JSDoc | ts.JSDocTag | undefined): string {
  return ts.getTextOfJSDocComment(node?.comment)?.trim() ?? "";
}

/** Joins the lines of each paragraph, and leaves code blocks as they are. */
function unwrap(text: string): string {
  return text.replace(/```[\s\S]*?```|(?<!\n)\n(?!\n|```|- )/g, (match) => (match === "\n" ? " " : match));
}

/** The whole text of a comment or a tag, for something that has no brief of its own. */
export function description(node: ts.JSDoc | ts.JSDocTag | undefined): string {
  return unwrap(rawText(node));
}

/** Splits a comment after its first paragraph. The brief keeps its line breaks, so that one that runs on is refused. */
export function prose(comment: ts.JSDoc | undefined): Prose {
  const [brief = "", ...rest] = rawText(comment).split("\n\n");
  const detail = [
    unwrap(rest.join("\n\n")),
    ...tags(comment, "returns").map((tag) => `Returns: ${description(tag)}`),
    ...thrown(comment).map(({ type, when }) => `Throws \`${type}\`: ${when}`),
  ].filter(Boolean);
  return detail.length > 0 ? { brief, detail: detail.join("\n\n") } : { brief };
}

export function thrown(comment: ts.JSDoc | undefined): { type: string; when: string }[] {
  return tags(comment, "throws")
    .filter(ts.isJSDocThrowsTag)
    .map((tag) => ({ type: tag.typeExpression?.type.getText() ?? "", when: description(tag) }));
}
