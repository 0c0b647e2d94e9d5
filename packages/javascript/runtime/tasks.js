// What Node's library puts off: ticks, which come before the next promise job, and immediates, which take turns with timers.
import { currentStack, runJobs } from "gg-internal:engine";

let origin = "";

/** The author's frames. Work that the library put off has none, and so has those of the call that started it. */
export const authorsStack = () => currentStack() || origin;

export const currentOrigin = () => origin;

export function setOrigin(stack) {
  origin = stack;
}

/** First in, first out, in constant time. */
class Queue {
  #incoming = [];
  #outgoing = [];

  get length() {
    return this.#incoming.length + this.#outgoing.length;
  }

  add(callback) {
    this.#incoming.push({ callback, stack: authorsStack() });
  }

  runNext() {
    if (this.#outgoing.length === 0) [this.#incoming, this.#outgoing] = [this.#outgoing, this.#incoming.reverse()];
    const { callback, stack } = this.#outgoing.pop();
    origin = stack;
    callback();
  }
}

export const ticks = new Queue();
export const immediates = new Queue();

/** Runs all that comes before the next timer or immediate. */
export function settle() {
  do {
    while (ticks.length > 0) ticks.runNext();
    runJobs();
  } while (ticks.length > 0);
}
