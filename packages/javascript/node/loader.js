// Loads the library's modules as Node does its own. One named gg/... is a file of this folder, and so is gg/runtime's object.
module.exports = (runtime) => {
  const { natives, say } = runtime;
  const loaded = new Map([["gg/runtime", { exports: runtime }]]);
  const primordials = {};
  const process = {};
  const internalBinding = (name) => standIns.bindings[name] ?? require(`gg/bindings/${name}`);

  function require(name) {
    const id = name.replace(/^node:/, "");
    if (loaded.has(id)) return loaded.get(id).exports;
    const wrapper = natives.compiled(id);
    const module = { exports: wrapper ? {} : standIns.modules[id]?.() };
    if (!module.exports) throw new Error(say.lacking(id));
    // Node's copy of the built-ins looks for Atomics, and uses nothing of it.
    if (wrapper && !primordials.Array && !id.startsWith("gg/")) {
      natives.compiled("internal/per_context/primordials")({ __proto__: globalThis, Atomics: {} }, primordials);
    }
    loaded.set(id, module);
    wrapper?.(module.exports, require, module, process, internalBinding, primordials);
    for (const member of modules[id]?.without ?? []) delete module.exports[member];
    return module.exports;
  }

  let modules = {};
  modules = require("gg/library").modules;
  const standIns = require("gg/support/stand_ins");
  runtime.program.process = Object.defineProperties(process, Object.getOwnPropertyDescriptors(require("gg/support/process")));

  const promised = { get: () => require("node:timers/promises").setTimeout };
  Object.defineProperty(runtime.timers.setTimeout, Symbol.for("nodejs.util.promisify.custom"), promised);

  const namespaces = new Map();
  return {
    require,
    names: Object.keys(modules).map((id) => `node:${id}`),
    /** What a program imports by a name, or undefined. */
    namespace(name) {
      const id = name.replace(/^node:/, "");
      if (!Object.hasOwn(modules, id)) return undefined;
      if (!namespaces.has(id)) namespaces.set(id, { ...require(id), default: require(id) });
      return namespaces.get(id);
    },
  };
};
