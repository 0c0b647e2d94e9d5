// The process as a program has it, which is also an emitter of events.
const EventEmitter = require("node:events");

const prototype = Object.create(EventEmitter.prototype, { [Symbol.toStringTag]: { value: "process" } });
EventEmitter.call(Object.setPrototypeOf(process, prototype));

module.exports = process;
