const { classOf } = require("gg/runtime").natives;

function is(...classes) {
  return (value) => classes.includes(classOf(value));
}

module.exports = {
  isAnyArrayBuffer: is("ArrayBuffer", "SharedArrayBuffer"),
  isArgumentsObject: is("Arguments"),
  isArrayBuffer: is("ArrayBuffer"),
  isAsyncFunction: is("AsyncFunction", "AsyncGeneratorFunction"),
  isBigIntObject: is("BigInt"),
  isBooleanObject: is("Boolean"),
  isBoxedPrimitive: is("BigInt", "Boolean", "Number", "String", "Symbol"),
  isDataView: is("DataView"),
  isDate: is("Date"),
  isEventTarget: (value) => require("internal/event_target").isEventTarget(value) ?? false,
  isExternal: () => false,
  isGeneratorFunction: is("GeneratorFunction", "AsyncGeneratorFunction"),
  isGeneratorObject: is("Generator", "AsyncGenerator"),
  isMap: is("Map"),
  isMapIterator: is("Map Iterator"),
  isModuleNamespaceObject: (value) =>
    classOf(value) === "Object" && !Object.isExtensible(value) && !Object.getPrototypeOf(value) && value[Symbol.toStringTag] === "Module",
  isNativeError: is("Error", "DOMException"),
  isNumberObject: is("Number"),
  isPromise: is("Promise"),
  isProxy: is("Proxy"),
  isRegExp: is("RegExp"),
  isSet: is("Set"),
  isSetIterator: is("Set Iterator"),
  isSharedArrayBuffer: is("SharedArrayBuffer"),
  isStringObject: is("String"),
  isSymbolObject: is("Symbol"),
  isWeakMap: is("WeakMap"),
  isWeakSet: is("WeakSet"),
};
