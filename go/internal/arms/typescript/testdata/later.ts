const groups = Object.groupBy([3, 1, 2].toSorted(), (n) => (n > 1 ? "many" : "one"));
const doubled: number[] = new Set([1]).union(new Set([2])).values().map((n) => n * 2).toArray();
using held = { [Symbol.dispose]() {} };
console.log(groups.many?.findLast(Boolean), doubled, held, /[\p{L}--a]/v, await Array.fromAsync([1]), Uint8Array.of(1).toHex());
