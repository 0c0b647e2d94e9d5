const { engine, natives } = require("gg/runtime");
const { bytesOf, encodings, named, numbered } = require("gg/support/encodings");

const { ascii, base64, base64url, hex, latin1, utf8, utf16le } = encodings;

function outOfRange() {
  return Object.assign(new RangeError("Index out of range"), { code: "ERR_OUT_OF_RANGE" });
}

/** Node calls it with the buffer first, and also as the buffer's method. */
function slicer({ decode }) {
  return function (...args) {
    const [buffer, start = 0, end = buffer.byteLength] = ArrayBuffer.isView(args[0]) ? args : [this, ...args];
    if (start < 0 || end > buffer.byteLength) throw outOfRange();
    return decode(bytesOf(buffer, start, end));
  };
}

/** No character is written in part. */
function writer(encoding) {
  return function (...args) {
    const [buffer, text, offset = 0, most = Infinity] = ArrayBuffer.isView(args[0]) ? args : [this, ...args];
    if (typeof text !== "string") throw Object.assign(new TypeError("argument must be a string"), { code: "ERR_INVALID_ARG_TYPE" });
    if (offset < 0 || offset > buffer.byteLength) throw outOfRange();
    const bytes = encoding.encode(text);
    let length = Math.min(bytes.length, most, buffer.byteLength - offset);
    if (encoding === utf16le) length -= length % 2;
    while (encoding === utf8 && (bytes[length] & 0xc0) === 0x80) length--;
    bytesOf(buffer).set(length === bytes.length ? bytes : bytes.subarray(0, length), offset);
    return length;
  };
}

function indexOfBuffer(buffer, value, offset, encoding, forward) {
  const [bytes, wanted] = [bytesOf(buffer), bytesOf(value)];
  const from = Math.trunc(offset < 0 ? offset + bytes.length : offset);
  if (wanted.length === 0) return Math.min(Math.max(from, 0), bytes.length);
  const first = forward ? Math.max(from, 0) : Math.min(from, bytes.length - wanted.length);
  const step = numbered[encoding] === utf16le ? 2 : 1;
  return first < 0 ? -1 : natives.find(bytes, wanted, first - (first % step), forward ? step : -step);
}

function fill(buffer, value, start, end, encoding) {
  if (start > end || end > buffer.byteLength) return -2;
  const pattern =
    typeof value === "string" ? named(encoding).encode(value) : ArrayBuffer.isView(value) ? bytesOf(value) : Uint8Array.of(value);
  if (pattern.length === 0) return -1;
  const bytes = bytesOf(buffer, start, end);
  bytes.set(pattern.subarray(0, bytes.length));
  for (let filled = pattern.length; filled < bytes.length; filled *= 2) bytes.copyWithin(filled, 0, filled);
  return undefined;
}

function swapper(width) {
  return (buffer) => {
    const bytes = bytesOf(buffer);
    for (let at = 0; at < bytes.length; at += width) bytes.subarray(at, at + width).reverse();
    return buffer;
  };
}

module.exports = {
  kMaxLength: 2 ** 31 - 1,
  kStringMaxLength: 2 ** 30 - 1,
  atob,
  btoa,
  byteLengthUtf8: (text) => engine.encodeUtf8(text).length,
  compare: (a, b) => natives.compare(bytesOf(a), bytesOf(b)),
  compareOffset: (source, target, targetStart, sourceStart, targetEnd, sourceEnd) =>
    natives.compare(bytesOf(source, sourceStart, sourceEnd), bytesOf(target, targetStart, targetEnd)),
  copy: (source, target, targetStart, start, length) => bytesOf(target).set(bytesOf(source, start, start + length), targetStart),
  createUnsafeArrayBuffer: (size) => new ArrayBuffer(size),
  fill,
  indexOfBuffer,
  indexOfNumber: (buffer, value, offset, forward) => indexOfBuffer(buffer, Uint8Array.of(value), offset, undefined, forward),
  indexOfString: (buffer, text, offset, encoding, forward) =>
    indexOfBuffer(buffer, numbered[encoding].encode(text), offset, encoding, forward),
  isAscii: (data) => natives.isAscii(bytesOf(data)),
  isUtf8: (data) => engine.isUtf8(bytesOf(data)),
  setDetachKey() {},
  swap16: swapper(2),
  swap32: swapper(4),
  swap64: swapper(8),

  asciiSlice: slicer(ascii),
  base64Slice: slicer(base64),
  base64urlSlice: slicer(base64url),
  hexSlice: slicer(hex),
  latin1Slice: slicer(latin1),
  ucs2Slice: slicer(utf16le),
  utf8Slice: slicer(utf8),

  asciiWriteStatic: writer(ascii),
  base64Write: writer(base64),
  base64urlWrite: writer(base64url),
  hexWrite: writer(hex),
  latin1WriteStatic: writer(latin1),
  ucs2Write: writer(utf16le),
  utf8WriteStatic: writer(utf8),
};
