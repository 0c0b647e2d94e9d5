// A command that runs while the program goes on. The shell takes all of its input first, and gives its output at the end.
const { Buffer } = require("node:buffer");
const EventEmitter = require("node:events");
const { Readable, Writable } = require("node:stream");
const { say, tasks } = require("gg/runtime");
const { placed } = require("gg/support/system_errors");

class ChildProcess extends EventEmitter {
  exitCode = null;
  signalCode = null;
  killed = false;
  #command;
  #input = [];
  #ended = false;

  constructor(command) {
    super();
    this.#command = command;
    this.spawnfile = command.file;
    this.spawnargs = [command.file, ...command.args];
    const write = (chunk, _, done) =>
      done(this.#input?.push(chunk) ? null : new Error(say.useShell("write to a command that has started")));
    const made = [new Writable({ write }), new Readable({ read() {} }), new Readable({ read() {} })];
    this.stdio = made.map((stream, i) => (command.stdio[i] === "pipe" ? stream : null));
    [this.stdin, this.stdout, this.stderr] = this.stdio;

    let piped = false;
    this.stdin?.once("pipe", () => (piped = true));
    tasks.immediates.add(() => {
      if ((piped || this.stdin?.writableEnded) && !this.stdin.writableFinished) this.stdin.once("finish", () => this.#start());
      else this.#start();
    });
  }

  kill() {
    if (this.#ended) return false;
    throw new Error(say.useShell("kill a command"));
  }

  #start() {
    const [input, stack] = [this.#input.length > 0 ? Buffer.concat(this.#input) : undefined, tasks.authorsStack()];
    this.#input = undefined;
    const later = (result) => {
      tasks.setOrigin(stack);
      tasks.ticks.add(() => this.#finish(result));
    };
    this.#command.start(input).then(later, (error) => later({ error, refused: true, status: null, signal: null, stdout: "", stderr: "" }));
  }

  #finish({ error, refused, status, signal, stdout, stderr }) {
    this.#ended = true;
    this.killed = error?.code === "ETIMEDOUT";
    const failed = error && !this.killed;
    [this.exitCode, this.signalCode] = [failed && !refused ? error.errno : status, signal];
    const open = [];
    for (const [stream, text] of [
      [this.stdout, stdout],
      [this.stderr, stderr],
    ]) {
      if (!stream) continue;
      open.push(new Promise((resolve) => stream.once("close", resolve)));
      if (text) stream.push(stream.readableEncoding === "utf8" ? Buffer.from(text) : this.#command.bytes(text));
      stream.push(null);
    }
    if (failed) this.emit("error", placed(error));
    else this.emit("spawn");
    tasks.immediates.add(() => {
      if (!failed) this.emit("exit", status, signal);
      // What nobody has begun to read is dropped, as in Node.
      for (const stream of [this.stdout, this.stderr]) if (stream?.readableFlowing === null) stream.resume();
      Promise.all(open).then(() => tasks.ticks.add(() => this.emit("close", this.exitCode, signal)));
    });
  }
}

module.exports = { ChildProcess };
