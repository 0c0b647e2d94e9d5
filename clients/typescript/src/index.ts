/** Runs whole programs as sandboxed WebAssembly, with your own functions as their tools. */

export { CancelledError, ExitedError, SandboxError, UsageError } from "./errors.js";
export type { ApprovalRequest, DocsHit, DocsPage, Result, View } from "./results.js";
export { Runtime } from "./runtime.js";
export { Sandbox, type SandboxOptions } from "./sandbox.js";
export { type Library, library, type Schema, type Tool, type ToolContext, tool } from "./tools.js";
