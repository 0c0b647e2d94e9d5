const { natives, tasks } = require("gg/runtime");
const { bytesOf, encodings } = require("gg/support/encodings");
const { zlib: z } = require("gg/constants");

const statuses = ["Z_OK", "Z_STREAM_END", "Z_NEED_DICT", "Z_STREAM_ERROR", "Z_DATA_ERROR", "Z_MEM_ERROR", "Z_BUF_ERROR"];

/** zlib learns the format from the window's size. */
function windowFor(mode, bits) {
  if (mode === z.DEFLATERAW || mode === z.INFLATERAW) return -bits;
  return bits + (mode === z.GZIP || mode === z.GUNZIP ? 16 : mode === z.UNZIP ? 32 : 0);
}

class Zlib {
  #mode;
  #stream;
  #left;
  #callback;
  #dictionary;
  /** Whether another gzip member may follow the one that ends. */
  #isGzip;

  constructor(mode) {
    this.#mode = mode;
  }

  init(windowBits, level, memLevel, strategy, left, callback, dictionary) {
    const deflates = [z.DEFLATE, z.DEFLATERAW, z.GZIP].includes(this.#mode);
    this.#stream = natives.zlibStart(deflates, windowFor(this.#mode, windowBits), level, memLevel, strategy);
    if (!this.#stream) throw Object.assign(new Error("Initialization failed"), { code: "ERR_ZLIB_INITIALIZATION_FAILED" });
    this.#left = left;
    this.#callback = callback;
    this.#dictionary = dictionary?.byteLength ? bytesOf(dictionary) : undefined;
    this.#prime();
  }

  #prime() {
    this.#isGzip = this.#mode === z.UNZIP ? undefined : this.#mode === z.GUNZIP;
    if (this.#dictionary && [z.DEFLATE, z.DEFLATERAW, z.INFLATERAW].includes(this.#mode)) {
      natives.zlibDictionary(this.#stream, this.#dictionary);
    }
  }

  #fail(message, status) {
    this.onerror(
      message,
      status,
      statuses.find((name) => z[name] === status),
    );
    return false;
  }

  writeSync(flush, input, inputAt, inputLength, output, outputAt, room) {
    let from = bytesOf(input, inputAt, inputAt + inputLength);
    let to = bytesOf(output, outputAt, outputAt + room);
    if (from.length > 0) this.#isGzip ??= from[0] === 0x1f;
    for (;;) {
      const [status, inputLeft, roomLeft, message] = natives.zlibRun(this.#stream, flush, from, to);
      from = from.subarray(from.length - inputLeft);
      to = to.subarray(to.length - roomLeft);
      if (status === z.Z_NEED_DICT) {
        if (!this.#dictionary) return this.#fail("Missing dictionary", status);
        if (natives.zlibDictionary(this.#stream, this.#dictionary) !== z.Z_OK) return this.#fail("Bad dictionary", status);
      } else if (status === z.Z_STREAM_END && this.#isGzip && from[0]) {
        natives.zlibReset(this.#stream);
      } else if (status === z.Z_STREAM_END || status === z.Z_OK || status === z.Z_BUF_ERROR) {
        if (status !== z.Z_STREAM_END && roomLeft > 0 && flush === z.Z_FINISH) return this.#fail("unexpected end of file", z.Z_BUF_ERROR);
        this.#left.set([roomLeft, inputLeft]);
        return true;
      } else {
        return this.#fail(message ?? "zlib error", status);
      }
    }
  }

  write(...args) {
    tasks.immediates.add(() => (!this.#stream || this.writeSync(...args)) && this.#callback());
  }

  params(level, strategy) {
    natives.zlibParams(this.#stream, level, strategy);
  }

  reset() {
    natives.zlibReset(this.#stream);
    this.#prime();
  }

  close() {
    if (this.#stream) natives.zlibEnd(this.#stream);
    this.#stream = 0;
  }
}

module.exports = {
  Zlib,
  crc32: (data, sum) => natives.crc32(typeof data === "string" ? encodings.utf8.encode(data) : bytesOf(data), sum),
};
