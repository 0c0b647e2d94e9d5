/** gg could not do what it was asked. A program's own failure is in its result instead. */
export class SandboxError extends Error {
  override name: string = this.constructor.name;
}

/** An option, a tool or a request is wrong. */
export class UsageError extends SandboxError {}

/** The program was stopped by `close`. What it had done stays done. */
export class CancelledError extends SandboxError {}

/** The gg process has ended, and its sandboxes with it. */
export class ExitedError extends SandboxError {}
