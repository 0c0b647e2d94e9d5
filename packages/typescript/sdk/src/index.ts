// The module "gg". Each `export * as` here makes a file public: it is catalogued, and importable as "gg:NAME".
export * as board from "./board.js";
export * as context from "./context.js";
export * as core from "./core.js";
export { ApiError, type ErrorCode } from "./core.js";
export * as delegation from "./delegation.js";
export * as docs from "./docs.js";
export * as files from "./files.js";
export * as memories from "./memories.js";
export * as programs from "./programs.js";
export * as session from "./session.js";
export * as shell from "./shell.js";
export * as skills from "./skills.js";
export * as tasks from "./tasks.js";
export * as views from "./views.js";
