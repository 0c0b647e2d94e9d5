// Node's ways to run a command, each through the shell and so under its grant.
const { Buffer } = require("node:buffer");
const { Command } = require("gg/support/command");
const { placed } = require("gg/support/system_errors");

/** Sorts the arguments after a file, of which any may be left out, into its arguments, the options and a callback. */
function sorted(rest) {
  const callback = rest.find((each) => typeof each === "function");
  const options = rest.find((each) => each && typeof each === "object" && !Array.isArray(each));
  if (typeof rest[0] === "string") require("internal/validators").validateArray(rest[0], "args");
  return [rest.find(Array.isArray) ?? [], options ?? {}, callback];
}

const inShell = (options) => ({ ...options, shell: options?.shell || true });
const failure = (command, stderr) => placed(new Error(`Command failed: ${command.text}${stderr}`));

function finished(command) {
  const { input, encoding } = command.options;
  const { error, status, signal, stdout, stderr } = command.run(
    typeof input === "string" && Buffer.isEncoding(encoding) ? Buffer.from(input, encoding) : input,
  );
  const started = !["ENOENT", "EACCES"].includes(error?.code);
  const [out, err] = [stdout, stderr].map((text, i) => (command.stdio[i + 1] === "pipe" ? command.encoded(text, encoding) : null));
  const streams = started ? { output: [null, out, err], stdout: out, stderr: err } : { output: null, stdout: undefined, stderr: undefined };
  return { ...(error && { error }), status, signal, ...streams };
}

function spawnSync(file, ...rest) {
  return finished(new Command(file, ...sorted(rest)));
}

function execFileSync(file, ...rest) {
  const command = new Command(file, ...sorted(rest));
  const result = finished(command);
  if (!command.options.stdio && result.stderr?.length) process.stderr.write(result.stderr);
  if (!result.error && result.status === 0) return result.stdout;
  throw Object.assign(result.error ?? failure(command, result.stderr?.length ? `\n${result.stderr}` : ""), result);
}

function spawn(file, ...rest) {
  return new (require("gg/support/child").ChildProcess)(new Command(file, ...sorted(rest)));
}

function execFile(file, ...rest) {
  const [args, options, callback] = sorted(rest);
  const command = new Command(file, args, { ...options, stdio: "pipe" });
  const child = new (require("gg/support/child").ChildProcess)(command);
  const { encoding = "utf8" } = options;
  const chunks = [child.stdout, child.stderr].map((stream) => {
    const got = [];
    if (Buffer.isEncoding(encoding)) stream.setEncoding(encoding);
    stream.on("data", (chunk) => got.push(chunk));
    return got;
  });
  let error = null;
  child.on("error", (unstarted) => {
    // With no callback to hear of it, a refusal would pass unseen.
    if (!callback) throw unstarted;
    error = unstarted;
  });
  child.on("close", (code, signal) => {
    const [stdout, stderr] = chunks.map((got) => (Buffer.isEncoding(encoding) ? got.join("") : Buffer.concat(got)));
    if (!error && code !== 0) error = Object.assign(failure(command, `\n${stderr}`), { code, killed: child.killed, signal });
    callback?.(error && Object.assign(error, { cmd: command.text }), stdout, stderr);
  });
  return child;
}

function exec(line, ...rest) {
  const [, options, callback] = sorted(rest);
  return execFile(line, inShell(options), callback);
}

for (const run of [exec, execFile]) {
  run[Symbol.for("nodejs.util.promisify.custom")] = (...args) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    promise.child = run(...args, (error, stdout, stderr) =>
      error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr }),
    );
    return promise;
  };
}

module.exports = { exec, execFile, execFileSync, execSync: (line, options) => execFileSync(line, inShell(options)), spawn, spawnSync };
