// The parts of Node that its modules load in passing, for features that the guest lacks, such as workers and permissions.
const { say, timers } = require("gg/runtime");
const constants = require("gg/constants");

const nothing = () => {};
const never = () => false;
const lacking = (what) => () => {
  throw new Error(say.lacking(what));
};
const symbols = () => new Proxy({}, { get: (made, name) => (made[name] ??= Symbol(name)) });

exports.bindings = {
  blob: {},
  config: { hasIntl: false },
  constants,
  encoding_binding: { toASCII: (domain) => require("tr46").toASCII(domain, { ignoreInvalidPunycode: true }) ?? "" },
  messaging: { DOMException },
  url_pattern: {},
  uv: {
    getErrorMap: () => new Map(constants.uv),
    getErrorMessage: (errno) => new Map(constants.uv).get(errno)?.[1] ?? `Unknown system error ${errno}`,
    ...Object.fromEntries(constants.uv.map(([errno, [name]]) => [`UV_${name}`, errno])),
  },
};

class AsyncResource {
  runInAsyncScope(callback, self, ...args) {
    return Reflect.apply(callback, self, args);
  }
}

const debuglog = () => Object.assign(() => {}, { enabled: false });
const colors = { blue: "", clear: "", gray: "", green: "", red: "", reset: "", white: "", yellow: "" };

/** The URL standard lets a name that is ASCII, and not Punycode, skip IDNA's large tables. */
function toASCII(domain, options) {
  return /\P{ASCII}|xn--/iu.test(domain) ? require("gg/vendor/idna").toASCII(domain, options) : domain.toLowerCase();
}

exports.modules = {
  // The URL parser wants these only for a page in another encoding than UTF-8.
  "@exodus/bytes/encoding.js": () => ({}),
  async_hooks: () => ({ AsyncResource }),
  "internal/async_hooks": () => ({ symbols: symbols() }),
  "internal/blob": () => ({ isBlob: never }),
  "internal/bootstrap/realm": () => ({ BuiltinModule: { exists: never } }),
  "internal/encoding": () => ({ TextDecoder, TextEncoder }),
  "internal/errors/error_source": () => require("gg/support/expression"),
  "internal/fs/recursive_watch": () => ({}),
  "internal/fs/watchers": () => ({ watch: lacking("watch") }),
  "internal/options": () => ({ getOptionValue: () => "" }),
  "internal/perf/utils": () => timers.performance,
  "internal/process/per_thread": () => ({ platform: "linux" }),
  "internal/process/permission": () => ({ isEnabled: never }),
  "internal/process/task_queues": () => ({ queueMicrotask }),
  "internal/util/colors": () => ({ ...colors, hasColors: false, refresh: nothing, shouldColorize: never }),
  "internal/util/debuglog": () => ({ debuglog }),
  "internal/v8/startup_snapshot": () => ({ namespace: { isBuildingSnapshot: never } }),
  "internal/worker/js_transferable": () => Object.assign(symbols(), { markTransferMode: nothing }),
  tr46: () => ({ toASCII }),
  vm: () => ({ runInNewContext: () => globalThis }),
};
