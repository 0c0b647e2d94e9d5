import { currentStack, now, sleep } from "gg-internal:engine";
import { feedback } from "gg-internal:host";
import { isWaiting, settleNext } from "../sdk/pending.js";
import { immediates, setOrigin } from "./tasks.js";

/** A wait that would outlast the program's time, for the timer that was set at `stack`. */
export class Timeout {
  constructor(stack) {
    this.stack = stack;
  }
}

/** A binary heap, soonest first. A cleared timer stays in it until its turn. */
const queue = [];
const live = new Set();
/** The live timers that do not keep the program from ending. */
const weak = new Set();
let lastId = 0;
/** How many more immediates run before the timers and the calls have their turn. */
let round = 0;
/** When the last round ended. The timers that were due by then come before the next. */
let roundEnd = 0;

const before = (a, b) => a.due < b.due || (a.due === b.due && a.id < b.id);

function enqueue(timer) {
  timer.due = now() + timer.delay;
  let at = queue.length;
  for (; at > 0 && before(timer, queue[(at - 1) >> 1]); at = (at - 1) >> 1) queue[at] = queue[(at - 1) >> 1];
  queue[at] = timer;
}

function dequeue() {
  const first = queue[0];
  const last = queue.pop();
  let at = 0;
  for (let child = 1; child < queue.length; child = 2 * at + 1) {
    if (child + 1 < queue.length && before(queue[child + 1], queue[child])) child++;
    if (before(last, queue[child])) break;
    queue[at] = queue[child];
    at = child;
  }
  if (queue.length > 0) queue[at] = last;
  return first;
}

function start(callback, delay, args, repeats) {
  if (typeof callback !== "function") throw new TypeError("a timer's callback must be a function");
  const id = ++lastId;
  live.add(id);
  enqueue({ id, callback, args, repeats, delay: Math.max(Number(delay) || 0, 0), stack: currentStack() });
  return id;
}

export function setTimeout(callback, delay, ...args) {
  return start(callback, delay, args, false);
}

export function setInterval(callback, delay, ...args) {
  return start(callback, delay, args, true);
}

export function clearTimer(id) {
  live.delete(id);
  weak.delete(id);
}

export function weaken(id) {
  weak.add(id);
}

const timeLeft = () => feedback.timeLeft() / 1e6;

export function sleepToDeadline() {
  sleep(timeLeft());
}

function runImmediate() {
  if (round === 0 && settleNext(0)) return true;
  round = (round || immediates.length) - 1;
  if (round === 0) roundEnd = now();
  immediates.runNext();
  return true;
}

/** Runs the next immediate, or the soonest timer once it is due, unless a call ends first. Returns false if nothing is left. */
export function runNextEvent() {
  while (queue.length > 0 && !live.has(queue[0].id)) dequeue();
  setOrigin("");
  if (immediates.length > 0 && (round > 0 || !(queue[0]?.due <= roundEnd))) return runImmediate();
  if (queue.length === 0) return settleNext(undefined);
  if (live.size === weak.size && immediates.length === 0 && !isWaiting()) return false;
  if (settleNext(Math.max(queue[0].due - now(), 0) / 1000)) return true;

  const timer = dequeue();
  const wait = Math.max(timer.due - now(), 0);
  if (wait >= timeLeft()) throw new Timeout(timer.stack);
  if (wait > 0) sleep(wait);

  if (timer.repeats) enqueue(timer);
  else clearTimer(timer.id);
  Reflect.apply(timer.callback, undefined, timer.args);
  return true;
}

let origin;

/** The clock starts when it is first read, which spares other programs a call of the host. */
export const performance = {
  now() {
    origin ??= now();
    return now() - origin;
  },
  get timeOrigin() {
    return Date.now() - performance.now();
  },
};
