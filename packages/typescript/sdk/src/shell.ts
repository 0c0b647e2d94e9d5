/**
 * Run commands in the workspace.
 *
 * @module
 */

import { shell as host } from "gg-internal:host";
import { check, optionsOf, real, text } from "./arguments.js";
import { unwrap } from "./results.js";

/** How a command ended, and what it printed. */
export interface ShellResult {
  /** Its exit status, or `undefined` if a signal ended it. */
  exitCode?: number;
  /** Its standard output followed by its standard error. Of a long output only the end is kept, at most 16 KiB. */
  output: string;
  /** Whether the start of the output is missing. */
  truncated: boolean;
}

/** How long a command may take. */
export interface RunOptions {
  /**
   * Seconds until the command and its children are killed. The default is 120, and it never exceeds 24 hours or the
   * time that the run has left.
   */
  timeoutSecs?: number;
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
 * @param options The timeout.
 * @throws {ApiError} `limit-exceeded`, with the output so far, on a timeout; `invalid-argument` if the timeout is not
 * positive; and `io-error` if the command cannot be started.
 * @operation shell.shell
 */
export function run(command: string, options: RunOptions = {}): ShellResult {
  const a = check("shell", { command, options }, { command: text, options: optionsOf({ timeoutSecs: real }) });
  return unwrap(host.shell(a.command, a.options.timeoutSecs));
}
