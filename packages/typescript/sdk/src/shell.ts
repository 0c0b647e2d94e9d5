/**
 * Run commands in the workspace.
 *
 * @module
 */

import { shell as host } from "gg-internal:host";
import { check, optionsOf, real, text, wholeText } from "./arguments.js";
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

/**
 * Runs a command with `sh -c` in the workspace and waits for it to end.
 *
 * A command that exits with a failure does not throw, so check `exitCode`.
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
  const a = check("shell", { command, options }, { command: text, options: optionsOf({ timeoutSecs: real, stdin: wholeText }) });
  return unwrap(host.shell(a.command, a.options.timeoutSecs, a.options.stdin));
}
