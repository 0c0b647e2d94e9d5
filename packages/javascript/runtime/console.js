// The console, in Node's formats. Everything goes to the log.
import { currentStack, promiseResult, promiseState } from "gg-internal:engine";
import { feedback } from "gg-internal:host";
import { formatWithOptions, inspect } from "./inspect.js";
import { program } from "./library.js";
import { describe } from "./report.js";
import { performance } from "./timers.js";

function showAs(type, value) {
  Object.defineProperty(type.prototype, inspect.custom, { value, writable: true, configurable: true });
}

// The formatter expects V8's stacks, which start with the message, and cannot see into a promise.
showAs(Error, function () {
  return describe(this);
});
showAs(Promise, function (depth, options) {
  const state = promiseState(this);
  if (state === "pending") return "Promise { <pending> }";
  const result = inspect(promiseResult(this), { ...options, depth: depth - 1 });
  return `Promise { ${state === "rejected" ? "<rejected> " : ""}${result} }`;
});

const counts = new Map();
const timers = new Map();
let indent = "";

const format = (data) => formatWithOptions({}, ...data);

function print(text) {
  (program.print ?? feedback.log)(indent ? text.replace(/^/gm, indent) : text);
}

function log(...data) {
  print(data.length === 1 && typeof data[0] === "string" ? data[0] : format(data));
}

function group(...label) {
  if (label.length > 0) log(...label);
  indent += "  ";
}

function timeLog(label = "default", ...data) {
  if (timers.has(label)) log("%s: %sms", label, (performance.now() - timers.get(label)).toFixed(3), ...data);
  else log("No such timer: %s", label);
}

function table(data, properties) {
  if (data === null || typeof data !== "object") return log(data);
  const entries = data instanceof Map ? [...data] : Object.entries(data instanceof Set ? [...data] : data);
  const rows = entries.map(([key, row]) => [String(key), Object(row) === row ? row : { Values: row }]);
  const columns = properties ?? [...new Set(rows.flatMap(([, row]) => Object.keys(row)))];
  const cell = (row, column) => (column in row ? inspect(row[column], { depth: 0, breakLength: Infinity }) : "");
  const cells = [["(index)", ...columns], ...rows.map(([key, row]) => [key, ...columns.map((column) => cell(row, column))])];
  const widths = cells[0].map((_, i) => cells.reduce((width, line) => Math.max(width, line[i].length), 0));
  const [head, ...body] = cells.map((line) => `│ ${line.map((text, i) => text.padEnd(widths[i])).join(" │ ")} │`);
  const rule = (left, middle, right) => left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  print([rule("┌", "┬", "┐"), head, rule("├", "┼", "┤"), ...body, rule("└", "┴", "┘")].join("\n"));
}

export const console = {
  assert(condition, ...data) {
    if (!condition) print(data.length > 0 ? `Assertion failed: ${format(data)}` : "Assertion failed");
  },
  clear() {
    indent = "";
  },
  count(label = "default") {
    counts.set(label, (counts.get(label) ?? 0) + 1);
    print(`${label}: ${counts.get(label)}`);
  },
  countReset(label = "default") {
    counts.delete(label);
  },
  debug: log,
  dir(item, options) {
    print(inspect(item, { ...options, colors: false }));
  },
  dirxml: log,
  error: log,
  group,
  groupCollapsed: group,
  groupEnd() {
    indent = indent.slice(2);
  },
  info: log,
  log,
  table,
  time(label = "default") {
    timers.set(label, performance.now());
  },
  timeEnd(label = "default") {
    timeLog(label);
    timers.delete(label);
  },
  timeLog,
  trace(...data) {
    print(`${data.length > 0 ? `Trace: ${format(data)}` : "Trace"}\n${currentStack()}`.trimEnd());
  },
  warn: log,
};
