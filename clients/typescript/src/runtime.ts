import { fileURLToPath } from "node:url";
import { Connection } from "./connection.js";

/** @internal */
export const connections: WeakMap<Runtime, Connection> = new WeakMap();

/** One gg process, in which many sandboxes can run side by side. A sandbox that is given none starts its own. */
export class Runtime implements AsyncDisposable {
  /** @param binary The gg to start, in place of this package's. */
  constructor(binary: string = fileURLToPath(new URL("gg", import.meta.url))) {
    connections.set(this, new Connection(binary));
  }

  /** The id of gg's process, if it started. */
  get pid(): number | undefined {
    return connections.get(this)?.pid;
  }

  /** Stops every program, removes the sandboxes' temporary files and waits for gg to end. */
  async close(): Promise<void> {
    await connections.get(this)?.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
