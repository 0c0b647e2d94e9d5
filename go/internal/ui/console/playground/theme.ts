// Every colour is one of the page's custom properties, which a shadow root inherits.
import { HighlightStyle } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

export const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.processingInstruction], color: "var(--tok-keyword)" },
  { tag: [tags.typeName, tags.className], color: "var(--tok-type)" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.macroName], color: "var(--tok-function)" },
  { tag: [tags.string, tags.regexp], color: "var(--tok-string)" },
  { tag: [tags.number, tags.bool, tags.null, tags.escape], color: "var(--tok-constant)" },
  { tag: tags.comment, color: "var(--tok-comment)" },
]);

const tint = (colour: string, percent: number): string => `color-mix(in srgb, var(${colour}) ${percent}%, transparent)`;
const control = {
  border: "1px solid var(--border-strong)",
  borderRadius: "4px",
  background: "var(--surface)",
  color: "inherit",
  fontSize: "12px",
};

export const theme = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "inherit", lineHeight: "inherit" },
  ".cm-content": { padding: "10px 0" },
  ".cm-line": { padding: "0 14px 0 10px" },
  ".cm-gutters": { border: "0", background: "var(--surface)", color: "var(--tok-comment)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "40px", paddingRight: "6px" },
  ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
  ".cm-activeLine": { background: "none" },
  "&.cm-focused .cm-activeLine:not(.failing)": { background: tint("--text", 4) },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": { background: tint("--accent", 25) },
  ".cm-selectionMatch, &.cm-focused .cm-matchingBracket": { background: tint("--accent", 15) },
  ".cm-searchMatch": { background: tint("--warn", 25) },
  ".cm-searchMatch-selected": { background: tint("--warn", 50) },
  ".cm-panels": { background: "var(--sunken)", color: "var(--text)", fontFamily: "var(--sans)" },
  ".cm-panels-bottom": { borderTop: "1px solid var(--border)" },
  ".cm-textfield, .cm-button, .cm-button:active": control,
  ".cm-line.failing, .failing-number": { background: tint("--bad", 15) },
  ".failing-number": { boxShadow: "inset 3px 0 var(--bad)", color: "var(--bad)", fontWeight: "700" },
});
