const { engine, natives } = require("gg/runtime");

const constants = { ALL_PROPERTIES: 0, ONLY_ENUMERABLE: 2, SKIP_SYMBOLS: 16, kPending: 0, kFulfilled: 1, kRejected: 2 };

/** The engine cannot look ahead in an iterator, or into a weak collection. */
const unknown = { [Symbol.for("nodejs.util.inspect.custom")]: () => "<items unknown>" };

function defineLazyProperties(target, id, keys, enumerable = true) {
  for (const key of keys) {
    const set = (value) => Object.defineProperty(target, key, { value, enumerable, writable: true, configurable: true })[key];
    Object.defineProperty(target, key, { get: () => set(require(id)[key]), set, enumerable, configurable: true });
  }
}

function getProxyDetails(value, withHandler = true) {
  if (natives.classOf(value) !== "Proxy") return undefined;
  try {
    return withHandler ? [natives.proxyTarget(value), natives.proxyHandler(value)] : natives.proxyTarget(value);
  } catch {
    // It was revoked.
    return withHandler ? [null, null] : null;
  }
}

module.exports = {
  constants,
  privateSymbols: new Proxy({}, { get: (_, name) => Symbol.for(`nodejs.${name}`) }),
  defineLazyProperties,
  getConstructorName: (value) => natives.classOf(value),
  getOwnNonIndexProperties: (value, filter) =>
    natives.namedKeys(value, filter & constants.ONLY_ENUMERABLE, !(filter & constants.SKIP_SYMBOLS)),
  getPromiseDetails: (promise) => [
    ["pending", "fulfilled", "rejected"].indexOf(engine.promiseState(promise)),
    engine.promiseResult(promise),
  ],
  getProxyDetails,
  isInsideNodeModules: () => false,
  previewEntries: (_, isIterator) => (isIterator ? [[unknown], false] : [unknown, unknown]),
  sleep: engine.sleep,
};
