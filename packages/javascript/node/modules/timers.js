// The timers that Node's own modules use, which are objects. A program's setTimeout returns a number.
const { tasks, timers } = require("gg/runtime");

function setTimeout(callback, delay, ...args) {
  const stack = tasks.authorsStack();
  const id = timers.setTimeout(() => {
    tasks.setOrigin(stack);
    callback(...args);
  }, delay);
  return { id, unref: () => timers.weaken(id) };
}

function setImmediate(callback, ...args) {
  if (typeof callback !== "function") require("internal/validators").validateFunction(callback, "callback");
  const immediate = { cleared: false };
  tasks.immediates.add(() => immediate.cleared || callback(...args));
  return immediate;
}

setImmediate[Symbol.for("nodejs.util.promisify.custom")] = (...args) => require("node:timers/promises").setImmediate(...args);

function clearImmediate(immediate) {
  if (immediate) immediate.cleared = true;
}

module.exports = { clearImmediate, clearTimeout: (timer) => timers.clearTimer(timer?.id), setImmediate, setTimeout };
