// Keeps integers exact in JSON. One beyond 2^53 would be rounded as a number, so it is a bigint.

const json = JSON as JSON & { rawJSON(text: string): object };

/** Returns what JSON.stringify writes as the integer's digits. */
export function exactly(integer: bigint): object {
  return json.rawJSON(String(integer));
}

function toJSON(this: bigint): object {
  return exactly(this);
}

function revive(_key: string, value: unknown, context?: { source?: string }): unknown {
  if (typeof value !== "number" || Number.isSafeInteger(value) || !/^-?\d+$/.test(context?.source ?? "")) return value;
  // A program that has been handed a bigint must still be able to show or save what holds it.
  if (!("toJSON" in BigInt.prototype)) {
    Object.defineProperty(BigInt.prototype, "toJSON", { value: toJSON, writable: true, configurable: true });
  }
  return BigInt(context?.source ?? "");
}

/** JSON.parse, with a bigint for each integer beyond 2^53. */
export function parseExactly(text: string): ReturnType<JSON["parse"]> {
  // A reviver slows the parse several times over, and such an integer has at least 16 digits.
  return /\d{16}/.test(text) ? JSON.parse(text, revive) : JSON.parse(text);
}
