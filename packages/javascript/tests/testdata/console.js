console.log("plain %s and %d%%", "text", 4, { nested: { list: [1, "two", null] } });
console.error(new Map([["a", new Set([1n])]]), new Uint8Array(2), new Date(0), /x/g, Symbol("s"), -0);
class Point {
  x = 1;
}
const ring = { point: new Point(), href: "text" };
ring.self = ring;
console.info(ring, Point, function named() {});
console.log(Promise.resolve(4));
console.group("group");
console.warn("two\nlines");
console.groupEnd();
console.assert(1 + 1 === 2, "unseen");
console.assert(false, "seen %i", 1);
console.count();
console.count();
console.table([{ a: 1 }, { a: 22, b: "x" }]);
console.log("lone \ud800 half");
console.log(new RangeError("shown"));
