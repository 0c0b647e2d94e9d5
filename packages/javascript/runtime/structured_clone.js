const errorTypes = { EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };
const boxes = [Boolean, Number, String, BigInt];
const opaque = [Promise, WeakMap, WeakSet, WeakRef, Symbol];

function refuse(what) {
  throw new DOMException(`${what} could not be cloned`, "DataCloneError");
}

/** A copy of an object, less the members that may lead back to it. */
function shell(value, copy) {
  if (Array.isArray(value)) return new Array(value.length);
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  if (value instanceof Date) return new Date(value.getTime());
  if (value instanceof RegExp) return new RegExp(value.source, value.flags);
  if (value instanceof ArrayBuffer) return value.slice(0);
  if (value instanceof DataView) return new DataView(copy(value.buffer), value.byteOffset, value.byteLength);
  if (ArrayBuffer.isView(value)) return new globalThis[value[Symbol.toStringTag]](copy(value.buffer), value.byteOffset, value.length);
  if (value instanceof Error) return new (Object.hasOwn(errorTypes, value.name) ? errorTypes[value.name] : Error)(value.message);
  if (boxes.some((box) => value instanceof box)) return Object(value.valueOf());
  if (opaque.some((type) => value instanceof type)) refuse(`a ${value.constructor.name}`);
  return {};
}

function define(object, key, value, enumerable) {
  Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });
}

function fill(clone, value, copy) {
  if (clone instanceof Map) {
    for (const [key, member] of value) clone.set(copy(key), copy(member));
  } else if (clone instanceof Set) {
    for (const member of value) clone.add(copy(member));
  } else if (clone instanceof Error) {
    define(clone, "stack", value.stack, false);
    if (Object.hasOwn(value, "cause")) define(clone, "cause", copy(value.cause), false);
  } else if (Array.isArray(clone) || Object.getPrototypeOf(clone) === Object.prototype) {
    for (const key of Object.keys(value)) define(clone, key, copy(value[key]), true);
  }
}

export function structuredClone(original, { transfer = [] } = {}) {
  const clones = new Map();
  const copy = (value) => {
    if (typeof value === "function" || typeof value === "symbol") refuse(`a ${typeof value}`);
    if (typeof value !== "object" || value === null) return value;
    if (!clones.has(value)) clones.set(value, shell(value, copy));
    return clones.get(value);
  };
  const result = copy(original);
  // The loop also meets the entries that it adds, so depth costs no stack.
  for (const [value, clone] of clones) fill(clone, value, copy);
  for (const buffer of transfer) buffer.transfer(0);
  return result;
}
