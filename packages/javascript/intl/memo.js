// Keeps what is slow to make. The engine does not see the memory that ICU's objects hold, so only so many are kept.

const maxKept = 200;

export class Memo {
  #kept = new Map();

  /** The value for a key, which `make` gives the first time. */
  get(key, make) {
    let value = this.#kept.get(key);
    if (value === undefined) {
      value = make();
      if (this.#kept.size === maxKept) this.#kept.clear();
      this.#kept.set(key, value);
    }
    return value;
  }
}

/** Returns a function like `make`, whose arguments are primitives without a line break, that keeps its results. */
export function memoized(make) {
  const memo = new Memo();
  return (...parameters) => memo.get(parameters.join("\n"), () => make(...parameters));
}
