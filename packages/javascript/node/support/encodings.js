// Between text and bytes, in each of Buffer's encodings. Bytes are a Uint8Array.
const { engine, natives } = require("gg/runtime");

const { toBase64, toHex } = Uint8Array.prototype;
const lenient = new TextDecoder("utf-8", { ignoreBOM: true });

function fromBase64(text) {
  try {
    return Uint8Array.fromBase64(text);
  } catch {
    return fromLooseBase64(text);
  }
}

/** Like Node, it takes both alphabets, passes over any other character, and stops at the padding. */
function fromLooseBase64(text) {
  const digits = text
    .split("=", 1)[0]
    .replace(/[^\w+/-]+/g, "")
    .replaceAll("-", "+")
    .replaceAll("_", "/");
  return Uint8Array.fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

function fromHex(text) {
  const end = text.search(/[^\da-fA-F]|$/);
  return Uint8Array.fromHex(text.slice(0, end - (end % 2)));
}

const lowBytes = (text) => natives.encodeUnits(text, 1);

/** In the order of Node's numbers for them. */
const encodings = {
  ascii: { encode: lowBytes, decode: (bytes) => natives.decodeLatin1(bytes, 0x7f) },
  utf8: { encode: engine.encodeUtf8, decode: (bytes) => (engine.isUtf8(bytes) ? engine.decodeUtf8(bytes) : lenient.decode(bytes)) },
  base64: { encode: fromBase64, decode: (bytes) => toBase64.call(bytes) },
  utf16le: { encode: (text) => natives.encodeUnits(text, 2), decode: natives.decodeUtf16 },
  latin1: { encode: lowBytes, decode: (bytes) => natives.decodeLatin1(bytes, 0xff) },
  hex: { encode: fromHex, decode: (bytes) => toHex.call(bytes) },
  buffer: undefined,
  base64url: { encode: fromBase64, decode: (bytes) => toBase64.call(bytes, { alphabet: "base64url", omitPadding: true }) },
};

/** A plain view of part of a buffer, or of another view. */
function bytesOf(data, start = 0, end = data.byteLength) {
  const [buffer, offset] = ArrayBuffer.isView(data) ? [data.buffer, data.byteOffset] : [data, 0];
  return new Uint8Array(buffer, offset + start, Math.max(end - start, 0));
}

/** The encoding of any name that Buffer takes. No name means UTF-8. */
const named = (name) => encodings[require("internal/util").normalizeEncoding(name)] ?? encodings.utf8;

module.exports = { bytesOf, encodings, named, numbered: Object.values(encodings) };
