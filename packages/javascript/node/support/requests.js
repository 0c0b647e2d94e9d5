// Node calls each of its file operations in three ways: at once, with a request that has a callback, and for a promise.
const { tasks } = require("gg/runtime");

const kUsePromises = Symbol("kUsePromises");

class FSReqCallback {}

function attempt(operation) {
  try {
    const value = operation();
    return value === undefined ? [null] : [null, value];
  } catch (error) {
    // A wrong argument is thrown where it was passed.
    if (!error.syscall) throw error;
    return [error];
  }
}

/** Takes an operation whose argument `at` may be a request. The work is always done at once, and only its answer waits. */
function requested(at, operation) {
  return (...args) => {
    const [request] = args.splice(at, 1);
    if (request === undefined) return operation(...args);
    const answer = attempt(() => operation(...args));
    if (request !== kUsePromises) return tasks.immediates.add(() => request.oncomplete(...answer));
    return new Promise((resolve, reject) => tasks.immediates.add(() => (answer[0] ? reject(answer[0]) : resolve(answer[1]))));
  };
}

module.exports = { FSReqCallback, kUsePromises, requested };
