// One call of child_process as one call of the shell, and what came of it.
const { Buffer } = require("node:buffer");
const { resolve } = require("node:path");
const { validateArray, validateString } = require("internal/validators");
const { ApiError, engine, natives, say, shell, workspace } = require("gg/runtime");
const { bytesOf } = require("gg/support/encodings");
const { codeOf, errnoOf, placed } = require("gg/support/system_errors");

const inherited = new Set(natives.environment());

const quoted = (word) => (/^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** A command keeps the shell's own variables, such as PATH, which a program does not see. So these are added to them. */
function exported(env) {
  const variables = Object.entries(env).filter(([name, value]) => value !== undefined && !inherited.has(`${name}=${value}`));
  return variables.length > 0 ? [`export ${variables.map(([name, value]) => `${quoted(name)}=${quoted(`${value}`)}`).join(" ")}`] : [];
}

function textOf(input) {
  if (input === undefined || input === null || typeof input === "string") return input ?? undefined;
  if (!engine.isUtf8(bytesOf(input))) throw new TypeError(say.textOnly);
  return engine.decodeUtf8(bytesOf(input));
}

class Command {
  constructor(file, args, options) {
    validateString(file, "file");
    validateArray(args, "args");
    for (const option of ["uid", "gid", "detached", "argv0", "signal"]) {
      if (options[option] || options[option] === 0) throw new Error(say.useShell(`take the option ${option}`));
    }
    this.file = file;
    this.args = args.map(String);
    this.options = options;
    this.text = [file, ...this.args].join(" ");
    this.stdio = [0, 1, 2].map((i) => (Array.isArray(options.stdio) ? options.stdio[i] : options.stdio) ?? "pipe");
    if (Array.isArray(options.stdio) && options.stdio.length > 3) throw new Error(say.useShell("open more than three streams"));
    this.cwd = resolve(options.cwd instanceof URL ? require("node:url").fileURLToPath(options.cwd) : options.cwd || ".");
    this.setUp = [...(this.cwd === workspace ? [] : [`cd ${quoted(this.cwd)} || exit`]), ...exported(options.env ?? process.env)];
  }

  /** The arguments of shell.run. */
  #call(input) {
    const { shell: interpreter, timeout } = this.options;
    const words = typeof interpreter === "string" ? [interpreter, "-c", this.text] : [this.file, ...this.args];
    const line = interpreter === true ? this.text : `exec ${words.map(quoted).join(" ")}`;
    const source = this.#descriptor(0);
    const stdin = textOf(source > 0 ? require("node:fs").readFileSync(source) : input);
    this.started = performance.now();
    return [[...this.setUp, line].join("\n"), { timeoutSecs: timeout > 0 ? timeout / 1000 : undefined, stdin }];
  }

  /** The program's own descriptor for one of the command's streams, or undefined if that is piped or ignored. */
  #descriptor(i) {
    const target = this.stdio[i];
    if (["pipe", "overlapped", "ignore"].includes(target)) return undefined;
    const fd = target === "inherit" ? i : (target.fd ?? target);
    if (!Number.isInteger(fd)) throw new Error(say.useShell("take that stdio"));
    return fd;
  }

  #unstarted(code, call) {
    const syscall = `${call} ${this.file}`;
    const error = Object.assign(new Error(`${syscall} ${code}`), {
      errno: errnoOf(code),
      code,
      syscall,
      path: this.file,
      spawnargs: this.args,
    });
    return { error: placed(error), status: null, signal: null, stdout: "", stderr: "" };
  }

  #ended({ exitCode, stdout, stderr }, call) {
    if (
      this.options.shell !== true &&
      (exitCode === 126 || exitCode === 127) &&
      /^\S*bash: line \d+: /.test(stderr) &&
      stderr.includes(this.file)
    ) {
      return this.#unstarted(exitCode === 127 ? "ENOENT" : "EACCES", call);
    }
    for (const [i, text] of [stdout, stderr].entries()) {
      const fd = this.#descriptor(i + 1);
      if (fd > 2) require("node:fs").writeSync(fd, this.bytes(text));
      else if (fd && text) process[fd === 1 ? "stdout" : "stderr"].write(text);
    }
    // The shell does not say which signal it was.
    const result = { status: exitCode ?? null, signal: exitCode === undefined ? "unknown" : null, stdout, stderr };
    const tooLong = [stdout, stderr].some((text) => Buffer.byteLength(text) > (this.options.maxBuffer ?? Infinity));
    return tooLong ? { ...result, error: this.#unstarted("ENOBUFS", call).error } : result;
  }

  /** Only the timeout that the program asked for is a result. Any other refusal of the shell's is thrown. */
  #failed(error, call) {
    const { timeout, killSignal = "SIGTERM" } = this.options;
    const timedOut =
      error instanceof ApiError && error.code === "limit-exceeded" && timeout > 0 && performance.now() - this.started >= timeout;
    if (!timedOut) throw error;
    return { ...this.#unstarted("ETIMEDOUT", call), signal: killSignal };
  }

  get #hasNoDirectory() {
    return this.cwd !== workspace && codeOf(natives.stat(this.cwd, true)) === "ENOENT" && this.cwd.startsWith(`${workspace}/`);
  }

  run(input) {
    if (this.#hasNoDirectory) return this.#unstarted("ENOENT", "spawnSync");
    try {
      return this.#ended(shell.run(...this.#call(input)), "spawnSync");
    } catch (error) {
      return this.#failed(error, "spawnSync");
    }
  }

  async start(input) {
    if (this.#hasNoDirectory) return this.#unstarted("ENOENT", "spawn");
    try {
      return this.#ended(await shell.run.async(...this.#call(input)), "spawn");
    } catch (error) {
      return this.#failed(error, "spawn");
    }
  }

  /** The shell has put U+FFFD for any byte that was not UTF-8, so such output cannot be given as bytes. */
  bytes(text) {
    if (text.includes("\uFFFD")) throw new TypeError(say.textOnly);
    return Buffer.from(text);
  }

  /** Output as the option `encoding` asks. */
  encoded(text, encoding) {
    if (/^utf-?8$/i.test(encoding)) return text;
    return Buffer.isEncoding(encoding) ? this.bytes(text).toString(encoding) : this.bytes(text);
  }
}

module.exports = { Command };
