const attempt = (action) => {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
};
const decode = (bytes, options) => escape(new TextDecoder("utf-8", options).decode(Uint8Array.from(bytes)));

console.log(new TextEncoder().encode("é🦀\ud800").join());
console.log(new TextEncoder().encodeInto("aé🦀", new Uint8Array(6)));
console.log(decode([0xef, 0xbb, 0xbf, 0x61, 0xed, 0xa0, 0x80, 0xc0, 0x80, 0xf0, 0x9f, 0x62, 0xe2, 0x82]));
console.log(attempt(() => decode([0xff], { fatal: true })));
const decoder = new TextDecoder();
console.log([...new TextEncoder().encode("a€🦀")].map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true })).join("|"));

const original = { date: new Date(0), map: new Map([[1, new Set([/x/i])]]), bytes: Uint8Array.of(1, 2), error: new TypeError("no") };
original.self = original;
const clone = structuredClone(original);
original.bytes[0] = 9;
console.log(clone !== original, clone.self === clone, clone.date, clone.map, clone.bytes[0], clone.error instanceof TypeError);
console.log(attempt(() => structuredClone({ method() {} })));

console.log(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID()));
console.log(crypto.getRandomValues(new Uint32Array(8)).some(Boolean));
console.log(attempt(() => crypto.getRandomValues(new Float64Array(1))));
console.log(Date.now() > Date.UTC(2024), performance.now() >= 0, atob(btoa("gg")));
