import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { CancelledError, ExitedError, SandboxError, UsageError } from "./errors.js";
import type { ApprovalRequest, DocsPage, Result } from "./results.js";

/** What gg sends about a running program. */
export type Question = { call: number; run: number } & (
  | { type: "call"; library: string; tool: string; arguments: unknown }
  | ({ type: "ask" } & ApprovalRequest)
  | { type: "abandon" }
);

/** gg's answer to a request, of which each kind has some of the fields. */
export interface Answer {
  type: string;
  id: number;
  code: string;
  error: string;
  warnings?: string[];
  language: string;
  result: Result;
  page: DocsPage;
  text: string;
}

interface Pending {
  resolve: (answer: Answer) => void;
  reject: (error: Error) => void;
  hear: ((question: Question) => void) | undefined;
}

const maxLine = (16 << 20) - 4;
const graceMs = 10_000;
const errors: Record<string, typeof SandboxError> = { usage: UsageError, canceled: CancelledError };

/** A `gg exec --stdio` process, and the lines that pass to and from it. */
export class Connection {
  readonly #child: ChildProcessByStdio<Socket, Socket, null>;
  readonly #pending = new Map<number, Pending>();
  readonly #exited: Promise<void>;
  #ending: Error | undefined;
  #closing = false;
  #last = 0;

  constructor(binary: string) {
    // In a session of its own, so that Ctrl-C at a terminal is the host's to handle.
    const child = spawn(binary, ["exec", "--stdio"], { stdio: ["pipe", "pipe", "inherit"], detached: true });
    this.#child = child as unknown as ChildProcessByStdio<Socket, Socket, null>;
    child.stdin.on("error", () => {}); // If gg has gone, its exit says so.
    let start = "";
    child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
      const lines = chunk.split("\n");
      lines[0] = start + lines[0];
      start = lines.pop() ?? "";
      for (const line of lines) this.#deliver(JSON.parse(line));
    });
    this.#exited = new Promise<Error>((resolve) => {
      child.on("error", (cause) => resolve(new SandboxError(`cannot start gg: ${cause.message}`, { cause })));
      child.on("close", (status, signal) =>
        resolve(new ExitedError(signal ? `gg was killed by ${signal}` : `gg exited with status ${status}`)),
      );
    }).then((ending) => {
      this.#ending = ending;
      for (const pending of this.#pending.values()) pending.reject(ending);
      this.#pending.clear();
    });
    this.#holdNode();
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  number(): number {
    return ++this.#last;
  }

  /** Throws only for a message that cannot be a line. */
  send(message: object): void {
    const line = JSON.stringify(message);
    if (line.length > maxLine / 3 && Buffer.byteLength(line) > maxLine) {
      throw new UsageError(`a message to gg must be under 16 MiB, and this one has ${Buffer.byteLength(line)} bytes`);
    }
    this.#child.stdin.write(`${line}\n`);
  }

  request(id: number, message: object, hear?: (question: Question) => void): Promise<Answer> {
    return new Promise((resolve, reject) => {
      if (this.#ending) throw this.#ending;
      this.send({ ...message, id });
      this.#pending.set(id, { resolve, reject, hear });
      this.#holdNode();
    });
  }

  async close(): Promise<void> {
    this.#closing = true;
    this.#holdNode();
    this.#child.kill();
    const timer = setTimeout(() => this.#child.kill("SIGKILL"), graceMs);
    await this.#exited;
    clearTimeout(timer);
  }

  #deliver(message: Answer | Question): void {
    if ("run" in message) {
      this.#pending.get(message.run)?.hear?.(message);
      return;
    }
    const pending = this.#pending.get(message.id);
    this.#pending.delete(message.id);
    this.#holdNode();
    if (message.type === "error") pending?.reject(new (errors[message.code] ?? SandboxError)(message.error));
    else pending?.resolve(message);
  }

  /** An idle gg does not keep Node from exiting, and then ends by itself. */
  #holdNode(): void {
    for (const handle of [this.#child, this.#child.stdout]) {
      if (this.#closing || this.#pending.size > 0) handle.ref();
      else handle.unref();
    }
  }
}
