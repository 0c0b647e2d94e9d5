/**
 * The error that a failed call throws.
 *
 * @module
 */

/**
 * Why a call failed.
 *
 * @value invalid-argument An argument was blank, malformed or out of range.
 * @value not-found What the call named does not exist.
 * @value conflict The call clashes with the current state, as a duplicate or an ambiguous match does.
 * @value refused The call is barred, as one on a path outside the workspace is.
 * @value unavailable This agent was not granted the operation.
 * @value limit-exceeded A cap or a timeout was reached.
 * @value io-error The operating system or a child process failed.
 * @value other gg itself failed.
 */
export type ErrorCode = "invalid-argument" | "not-found" | "conflict" | "refused" | "unavailable" | "limit-exceeded" | "io-error" | "other";

/**
 * The error that every gg function throws when it fails.
 *
 * Branch on `code`, not on the text. `JSON.stringify` keeps all three fields.
 *
 * ```
 * import * as gg from "gg";
 *
 * try {
 *   gg.files.readFile("notes.md");
 * } catch (error) {
 *   if (!(error instanceof gg.core.ApiError) || error.code !== "not-found") throw error;
 * }
 * ```
 */
export class ApiError extends Error {
  /** Why the call failed. */
  readonly code: ErrorCode;
  /** The operation that failed, such as `read_file`. */
  readonly operation: string;
  /** What went wrong, without the operation and the code. */
  declare message: string;

  constructor(code: ErrorCode, operation: string, message: string) {
    super(message);
    this.code = code;
    this.operation = operation;
  }

  static {
    Object.defineProperty(ApiError.prototype, "name", { value: "ApiError", writable: true, configurable: true });
  }

  override toString(): string {
    return `${this.name}: ${this.operation} failed (${this.code}): ${this.message}`;
  }

  toJSON(): { code: ErrorCode; operation: string; message: string } {
    return { code: this.code, operation: this.operation, message: this.message };
  }
}
