import { AsyncLocalStorage, AsyncResource } from "node:async_hooks";
import { resolve } from "node:path";
import { inspect } from "node:util";
import type { Answer, Connection, Question } from "./connection.js";
import { UsageError } from "./errors.js";
import type { ApprovalRequest, DocsPage, Result } from "./results.js";
import { connections, Runtime } from "./runtime.js";
import { call, declare, type Library, type ToolContext } from "./tools.js";

export interface SandboxOptions {
  /** The language of its programs, as `gg languages` lists them. The default is TypeScript. */
  language?: string;
  /** The one folder that they can read and write. The default is the current one. */
  workspace?: string;
  /** Your own functions, by the name of the module that programs import them from. */
  tools?: Record<string, Library>;
  /** Capabilities to grant, such as "shell". */
  allow?: readonly string[];
  /** Capabilities to withhold, such as "write-file". */
  deny?: readonly string[];
  /** Capabilities whose every call waits for `approve`. */
  ask?: readonly string[];
  /** Returns true to let such a call go ahead. */
  approve?: (request: ApprovalRequest, context: ToolContext) => boolean | PromiseLike<boolean>;
  /** How long a program may run, by default 30 seconds. */
  timeoutMs?: number;
  /** The bytes that it may use, by default 256 MiB. */
  memory?: number;
  /** A file of gg's settings, which these options beat. */
  config?: string;
  /** An mcpServers file, each of whose servers becomes a module. */
  mcpConfig?: string;
  /** Any other flags of `gg exec`. */
  flags?: readonly string[];
  /** A gg process to share with other sandboxes. */
  runtime?: Runtime;
}

function flagsOf(options: SandboxOptions): string[] {
  const path = (name?: string) => name && resolve(name);
  const values = {
    language: options.language,
    workspace: resolve(options.workspace ?? "."),
    config: path(options.config),
    "mcp-config": path(options.mcpConfig),
    allow: options.allow,
    deny: options.deny,
    ask: options.ask,
    timeout: options.timeoutMs === undefined ? undefined : `${options.timeoutMs}ms`,
    memory: options.memory,
  };
  const flags = Object.entries(values).flatMap(([name, value]) => [value ?? []].flat().map((each) => `--${name}=${each}`));
  return flags.concat(options.flags ?? []);
}

/** Runs programs one at a time, each in a fresh guest. They share a workspace and a private /tmp. */
export class Sandbox implements AsyncDisposable {
  /** The gg process that holds this sandbox. */
  readonly runtime: Runtime;
  readonly #options: SandboxOptions;
  readonly #connection: Connection;
  readonly #name: string;
  /** The call that the current code is answering, until that has ended. */
  readonly #answering = new AsyncLocalStorage<{ ended: boolean }>();
  #closed: Promise<void> | undefined;

  private constructor(options: SandboxOptions) {
    this.#options = options;
    this.runtime = options.runtime ?? new Runtime();
    this.#connection = connections.get(this.runtime) as Connection;
    this.#name = String(this.#connection.number());
  }

  static async open(options: SandboxOptions = {}): Promise<Sandbox> {
    if (options.ask?.length && !options.approve) throw new UsageError("`ask` needs an `approve` function to answer it");
    const box = new Sandbox(options);
    try {
      const libraries = Object.entries(options.tools ?? {}).map(([name, tools]) => declare(name, tools));
      const ready = await box.#request({ type: "open", schema: 1, forModel: true, flags: flagsOf(options), libraries });
      for (const warning of ready.warnings ?? []) process.emitWarning(warning, "gg");
      return box;
    } catch (error) {
      await box.close();
      throw error;
    }
  }

  /** Runs one whole program. Its own failure is in the result. Aborting the signal stops it, and rejects with the signal's reason. */
  async run(program: string, { signal }: { signal?: AbortSignal | undefined } = {}): Promise<Result> {
    signal?.throwIfAborted();
    if (this.#answering.getStore()?.ended === false) {
      throw new UsageError("a tool cannot run a program in the sandbox that is waiting for it: open another");
    }
    const id = this.#connection.number();
    const cancel = () => this.#connection.send({ type: "cancel", sandbox: this.#name, id });
    const calls = new Map<number, AbortController>();
    // Bound, so that tools see the caller's AsyncLocalStorage.
    const hear = AsyncResource.bind((question: Question) => void this.#answer(question, calls));
    signal?.addEventListener("abort", cancel);
    try {
      const { result, text } = await this.#request({ type: "run", program }, id, hear);
      return { ...result, text };
    } catch (error) {
      throw signal?.aborted ? signal.reason : error;
    } finally {
      signal?.removeEventListener("abort", cancel);
      for (const call of calls.values()) call.abort();
    }
  }

  /** Gives instructions that tell a model how to write a program for this sandbox. */
  async guide(): Promise<string> {
    return (await this.#request({ type: "guide" })).text;
  }

  /** Searches what programs may use, the tools included. With no query and no module, it lists the modules. */
  async searchDocs(query = "", { module, offset, limit }: { module?: string; offset?: number; limit?: number } = {}): Promise<DocsPage> {
    const { page, text } = await this.#request({ type: "search", query, module, offset, limit });
    return { ...page, text };
  }

  /** Gives the documentation of a module, a function or a type. */
  async readDocs(key: string): Promise<string> {
    return (await this.#request({ type: "read", key })).text;
  }

  /** Stops any program and removes the temporary files. */
  close(): Promise<void> {
    // A sandbox that never opened, or whose gg has gone, is closed already.
    this.#closed ??= this.#request({ type: "close" })
      .catch(() => {})
      .then(() => (this.#options.runtime ? undefined : this.runtime.close()));
    return this.#closed;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #request(message: object, id = this.#connection.number(), hear?: (question: Question) => void): Promise<Answer> {
    if (this.#closed) throw new UsageError("the sandbox is closed");
    return this.#connection.request(id, { ...message, sandbox: this.#name }, hear);
  }

  async #answer(question: Question, calls: Map<number, AbortController>): Promise<void> {
    if (question.type === "abandon") return calls.get(question.call)?.abort();
    const [controller, answering] = [new AbortController(), { ended: false }];
    const reply = (outcome: object) => this.#connection.send({ type: "return", call: question.call, ...outcome });
    calls.set(question.call, controller);
    try {
      reply({ value: await this.#answering.run(answering, () => this.#call(question, { signal: controller.signal })) });
    } catch (error) {
      if (question.type === "ask") process.emitWarning(`approval failed, so the call is refused: ${error}`, "gg");
      reply({ error: (error instanceof Error ? String(error) : inspect(error)).slice(0, 1 << 20) });
    } finally {
      answering.ended = true;
      calls.delete(question.call);
    }
  }

  #call(question: Question & { type: "call" | "ask" }, context: ToolContext): unknown {
    if (question.type === "call") {
      const tool = this.#options.tools?.[question.library]?.[question.tool];
      return tool && call(tool, question.arguments, context);
    }
    if (!this.#options.approve) throw new UsageError("the sandbox was given no `approve`");
    return this.#options.approve(
      { capability: question.capability, operation: question.operation, arguments: question.arguments },
      context,
    );
  }
}
