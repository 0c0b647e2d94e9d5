const timers = require("node:timers");

/** `start` takes a callback, and returns what cancels it. */
function wait(start, value, { signal } = {}) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(new (require("internal/errors").AbortError)(undefined, { cause: signal.reason }));
    if (signal?.aborted) return abort();
    const stop = () => {
      cancel();
      abort();
    };
    const cancel = start(() => {
      signal?.removeEventListener("abort", stop);
      resolve(value);
    });
    signal?.addEventListener("abort", stop, { once: true });
  });
}

function setTimeout(delay, value, options) {
  const start = (done) => {
    const timer = timers.setTimeout(done, delay);
    if (options?.ref === false) timer.unref();
    return () => timers.clearTimeout(timer);
  };
  return wait(start, value, options);
}

function setImmediate(value, options) {
  const start = (done) => {
    const immediate = timers.setImmediate(done);
    return () => timers.clearImmediate(immediate);
  };
  return wait(start, value, options);
}

async function* setInterval(delay, value, options) {
  for (let due = performance.now() + delay; ; due += delay) yield await setTimeout(due - performance.now(), value, options);
}

module.exports = { setImmediate, setInterval, setTimeout };
