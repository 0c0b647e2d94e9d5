/**
 * Run commands in the workspace.
 *
 * @module
 */

import { shell as host } from "gg-internal:host";
import { check, count, optionsOf, real, text, wholeText } from "./arguments.js";
import { begin } from "./pending.js";
import { unwrap } from "./results.js";

/** How a command ended, and what it printed. */
export interface ShellResult {
  /** Its exit status, or `undefined` if a signal ended it. */
  exitCode?: number;
  /** All of its standard output, then all of its standard error, then any note from gg. */
  output: string;
  /** Whether that has only the end, as it does for an agent whose output is saved to files. */
  truncated: boolean;
  /** All of its standard output. */
  stdout: string;
  /** All of its standard error. */
  stderr: string;
}

/** How long a command may take, and what it reads. */
export interface RunOptions {
  /**
   * Seconds until the command and its children are killed. The default is 120, and it never exceeds 24 hours or the
   * time that the run has left.
   */
  timeoutSecs?: number;
  /** Text for its standard input, which is otherwise empty. */
  stdin?: string;
}

/** What a background command has done since it was last read. */
export interface Progress {
  /** Its new output, with both streams in the order that they were written, then any note from gg. */
  output: string;
  /** Whether it, or anything that it started, is still running. */
  running: boolean;
  /** Its exit status, or `undefined` while it runs and if it was stopped or a signal ended it. */
  exitCode?: number;
}

/** What to wait for before reading a background command. */
export interface WaitOptions {
  /** A text to wait for in the new output, such as `Listening on`. The wait also ends if the command does. */
  until?: string;
  /** The most seconds to wait. The default is 30 with a text to wait for, and otherwise 0. */
  timeoutSecs?: number;
}

/**
 * Runs a command with bash in the workspace and waits for it to end.
 *
 * A command that exits with a failure does not throw, so check `exitCode`. `gg.shell.run.async` takes the same
 * arguments and returns a promise, so that several commands can run at once.
 *
 * ```
 * import * as gg from "gg";
 *
 * const result = gg.shell.run("make test", { timeoutSecs: 600 });
 * if (result.exitCode !== 0) gg.views.openText("test failures", result.output);
 * ```
 *
 * @param command The shell command line.
 * @param options The timeout, and the input.
 * @throws {ApiError} `limit-exceeded`, with the output so far, on a timeout or past 64 MiB of output;
 * `invalid-argument` if the timeout is not positive; and `io-error` if the command cannot be started.
 * @operation shell.shell
 */
export function run(command: string, options: RunOptions = {}): ShellResult {
  const a = checkRun(command, options);
  return unwrap(host.shell(a.command, a.timeoutSecs, a.stdin));
}

export declare namespace run {
  let async: (command: string, options?: RunOptions) => Promise<ShellResult>;
}

run.async = (command: string, options: RunOptions = {}): Promise<ShellResult> =>
  begin(
    () => [undefined, checkRun(command, options)],
    ({ ran }) => ran as ShellResult,
  );

function checkRun(command: string, options: RunOptions): { command: string; timeoutSecs: number | undefined; stdin: string | undefined } {
  const a = check("shell", { command, options }, { command: text, options: optionsOf({ timeoutSecs: real, stdin: wholeText }) });
  return { command: a.command, timeoutSecs: a.options.timeoutSecs, stdin: a.options.stdin };
}

/**
 * Starts a command in the background, such as a server, and returns its id.
 *
 * It runs until it ends, until you stop it, or until you end. Later commands can reach a port that it listens on.
 * Read it to wait until it is ready.
 *
 * ```
 * import * as gg from "gg";
 *
 * const server = gg.shell.start("python3 -u -m http.server 8000");
 * gg.shell.read(server, { until: "Serving" });
 * gg.views.openText("page", gg.shell.run("curl -s localhost:8000").output);
 * ```
 *
 * @param command The shell command line.
 * @throws {ApiError} `limit-exceeded` if 32 are running, and `io-error` if the command cannot be started.
 * @operation shell.start
 */
export function start(command: string): number {
  return unwrap(host.start(check("start", { command }, { command: text }).command));
}

/**
 * Returns what a background command has printed since it was last read.
 *
 * It first waits for a text, if one is given, or else for the command to end or the timeout to pass. Of output that
 * is not read, only the last 8 to 16 MiB is kept.
 *
 * @param id The id that starting the command gave.
 * @param options What to wait for.
 * @throws {ApiError} `not-found` if there is no such command, and `limit-exceeded`, with the output so far, if the
 * text does not come in time.
 * @operation shell.read
 */
export function read(id: number, options: WaitOptions = {}): Progress {
  const a = check("read", { id, options }, { id: count, options: optionsOf({ until: text, timeoutSecs: real }) });
  return unwrap(host.read(a.id, a.options.until, a.options.timeoutSecs));
}

/**
 * Ends a background command and all that it started.
 *
 * They get SIGTERM, and are killed two seconds later. It returns the output that was not yet read.
 *
 * @param id The id that starting the command gave.
 * @throws {ApiError} `not-found` if there is no such command.
 * @operation shell.stop
 */
export function stop(id: number): Progress {
  return unwrap(host.stop(check("stop", { id }, { id: count }).id));
}
