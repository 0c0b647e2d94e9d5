// Finds the call that a failed assert.ok quotes.
const { engine, program } = require("gg/runtime");

const token = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`(?:\\.|[^`\\])*`|[()]/g;

exports.getErrorSourceExpression = ({ stack }) => {
  const [, file, line, column] = /([^\s(]+):(\d+):(\d+)/.exec(stack) ?? [];
  const text = file && program.sourceOf(file)?.split("\n")[line - 1];
  if (!text) return undefined;
  // The engine's columns count bytes, and it places a call at the last part of its name.
  const before = engine.decodeUtf8(engine.encodeUtf8(text).subarray(0, column - 1));
  const call = text.slice(before.replace(/[\w$.]*$/, "").length);
  let depth = 0;
  for (const { 0: found, index } of call.matchAll(token)) {
    if (found === "(") depth++;
    if (found === ")" && --depth === 0) return call.slice(0, index + 1);
  }
  return call.trimEnd();
};
