// The calls that have begun and not ended. The guest's event loop settles their promises.
import { overlap as host } from "gg-internal:host";
import { ApiError } from "./core.js";
import { unwrap } from "./results.js";

type Ended = NonNullable<Extract<ReturnType<typeof host.wait>, { tag: "ok" }>["val"]>;

const pending = new Map<number, (ended: Ended) => void>();

/** Begins a call, and returns the promise of what `read` makes of its end. */
export async function begin<T>(call: () => Parameters<typeof host.begin>, read: (ended: Ended) => T): Promise<T> {
  const id = unwrap(host.begin(...call()));
  // Once the call has ended, the program's line is no longer on the stack.
  const { stack } = new Error();
  const ended = await new Promise<Ended>((resolve) => pending.set(id, resolve));
  if (!ended.failure) return read(ended);
  throw Object.defineProperty(new ApiError(ended.failure.code, ended.failure.operation, ended.failure.message), "stack", {
    value: stack,
    configurable: true,
  });
}

export const isWaiting = (): boolean => pending.size > 0;

/** Waits for a call to end, for some seconds at most, and reports whether one did. */
export function settleNext(secs: number | undefined): boolean {
  const ended = pending.size > 0 ? unwrap(host.wait(undefined, secs)) : undefined;
  if (!ended) return false;
  pending.get(ended.id)?.(ended);
  return pending.delete(ended.id);
}
