// TextEncoder and TextDecoder. Any encoding but UTF-8 is left to the library.
import { decodeUtf8, encodeUtf8, isUtf8 } from "gg-internal:engine";
import { library } from "./library.js";

const isContinuation = (byte) => (byte & 0xc0) === 0x80;

export class TextEncoder {
  get encoding() {
    return "utf-8";
  }

  encode(input = "") {
    return encodeUtf8(`${input}`);
  }

  encodeInto(source, destination) {
    const bytes = encodeUtf8(`${source}`);
    let written = Math.min(bytes.length, destination.length);
    while (isContinuation(bytes[written])) written--;
    destination.set(bytes.subarray(0, written));
    return { read: decodeUtf8(bytes.subarray(0, written)).length, written };
  }
}

function bytesOf(input) {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (input instanceof ArrayBuffer || input instanceof SharedArrayBuffer) return new Uint8Array(input);
  throw new TypeError("decode takes an ArrayBuffer or a view of one");
}

/** The length of the character that a byte starts, or 0 if it cannot start one. */
function lengthAfter(lead) {
  if (lead < 0xc2 || lead > 0xf4) return 0;
  return lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

/** How many bytes from `at` are a well-formed start of a character. The second rules out overlong forms and surrogates. */
function wellFormed(bytes, at, length) {
  const lowest = { 224: 0xa0, 240: 0x90 }[bytes[at]] ?? 0x80;
  const highest = { 237: 0x9f, 244: 0x8f }[bytes[at]] ?? 0xbf;
  if (length === 0 || !(bytes[at + 1] >= lowest && bytes[at + 1] <= highest)) return 1;
  let count = 2;
  while (count < length && isContinuation(bytes[at + count])) count++;
  return count;
}

export class TextDecoder {
  #fatal;
  #ignoreBOM;
  /** The start of a character that the next chunk will finish. */
  #held = [];
  #started = false;
  #other;

  constructor(label = "utf-8", { fatal = false, ignoreBOM = false } = {}) {
    if (!/^\s*(utf-?8|unicode-1-1-utf-8)\s*$/i.test(label)) {
      this.#other = new (library().require("gg/vendor/decoders").TextDecoder)(label, { fatal, ignoreBOM });
    }
    this.#fatal = Boolean(fatal);
    this.#ignoreBOM = Boolean(ignoreBOM);
  }

  get encoding() {
    return this.#other?.encoding ?? "utf-8";
  }

  get fatal() {
    return this.#fatal;
  }

  get ignoreBOM() {
    return this.#ignoreBOM;
  }

  decode(input = new Uint8Array(), { stream = false } = {}) {
    const chunk = bytesOf(input);
    if (this.#other) return this.#other.decode(chunk, { stream });
    const bytes = new Uint8Array(this.#held.length + chunk.length);
    bytes.set(this.#held);
    bytes.set(chunk, this.#held.length);
    this.#held = [];

    let text = "";
    let start = 0;
    for (let at = isUtf8(bytes) ? bytes.length : 0; at < bytes.length; at++) {
      if (bytes[at] < 0x80) continue;
      const length = lengthAfter(bytes[at]);
      const count = wellFormed(bytes, at, length);
      if (count !== length) {
        text += decodeUtf8(bytes.subarray(start, at));
        start = at + count;
        if (stream && length > 0 && start === bytes.length) this.#held = bytes.slice(at);
        else if (this.#fatal) throw new TypeError("the data is not valid utf-8");
        else text += "\uFFFD";
      }
      at += count - 1;
    }
    text += decodeUtf8(bytes.subarray(start));

    const dropMark = !this.#started && !this.#ignoreBOM && text.startsWith("\uFEFF");
    this.#started = stream && (this.#started || text !== "");
    return dropMark ? text.slice(1) : text;
  }
}
