// The members of `process`. Node's modules need some as they load, so it loads none of them until it must.
const { feedback, natives, program, tasks, timers, workspace } = require("gg/runtime");
const { checked } = require("gg/support/system_errors");
const { version } = require("gg/constants");

const errors = () => require("internal/errors").codes;

const variables = natives.environment().map((variable) => /^([^=]*)=?(.*)$/s.exec(variable).slice(1));
const env = new Proxy(Object.fromEntries(variables), { set: (target, name, value) => Reflect.set(target, name, `${value}`) });

function hrtime([seconds, nanoseconds] = [0, 0]) {
  const since = hrtime.bigint() - BigInt(seconds) * 1_000_000_000n - BigInt(nanoseconds);
  return [Number(since / 1_000_000_000n), Number(since % 1_000_000_000n)];
}
hrtime.bigint = () => BigInt(Math.round(timers.performance.now() * 1e6));

function output(fd) {
  const Writable = require("internal/streams/writable");
  const write = (bytes, _, done) => {
    require("gg/support/files").write(fd, bytes);
    done();
  };
  // As in Node, the end of a pipeline does not close it.
  return Object.assign(new Writable({ write, autoDestroy: false }), { fd, _isStdio: true });
}

const streams = [];
let exitCode;
let exitStack = "";
let exiting = false;

/** Tells the listeners that the program is ending, and fails it if its status is then not 0. */
program.end = () => {
  if (!exiting) {
    exiting = true;
    process.emit?.("exit", exitCode ?? 0);
  }
  if (exitCode & 0xff) program.exit(exitCode & 0xff, exitStack);
};

module.exports = {
  arch: "wasm32",
  argv: ["node", `${workspace}/program.js`],
  env,
  execArgv: [],
  hrtime,
  platform: "linux",
  version,
  versions: { node: version.slice(1) },

  cwd: () => natives.cwd(),
  chdir(directory) {
    require("internal/validators").validateString(directory, "directory");
    const from = natives.cwd();
    checked(natives.chdir(require("node:path").resolve(directory)), "chdir", from, directory);
  },
  uptime: () => timers.performance.now() / 1000,

  nextTick(callback, ...args) {
    if (typeof callback !== "function") throw new (errors().ERR_INVALID_ARG_TYPE)("callback", "Function", callback);
    tasks.ticks.add(() => callback(...args));
  },

  emitWarning(warning, type, code) {
    const name = warning instanceof Error ? warning.name : (type?.type ?? type ?? "Warning");
    const error = warning instanceof Error ? warning : Object.assign(new Error(warning), { name, code: type?.code ?? code });
    tasks.ticks.add(() => {
      // These tell of Node's future, which is nothing to a program that runs once.
      if (name !== "DeprecationWarning" && name !== "ExperimentalWarning") feedback.log(`${name}: ${error.message}`);
      process.emit?.("warning", error);
    });
  },

  get exitCode() {
    return exitCode;
  },
  set exitCode(code) {
    const status = typeof code === "string" && code !== "" && Number.isInteger(Number(code)) ? Number(code) : (code ?? undefined);
    if (status !== undefined) require("internal/validators").validateInteger(status, "code");
    exitCode = status;
    exitStack = tasks.authorsStack();
  },
  exit(code) {
    if (code !== undefined) process.exitCode = code;
    program.end();
    program.exit(0);
  },

  get stdin() {
    streams[0] ??= Object.assign(require("node:stream").Readable.from([], { objectMode: false }), { fd: 0 });
    return streams[0];
  },
  get stdout() {
    streams[1] ??= output(1);
    return streams[1];
  },
  get stderr() {
    streams[2] ??= output(2);
    return streams[2];
  },
};
