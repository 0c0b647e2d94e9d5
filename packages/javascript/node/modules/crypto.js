// Hashes and random values.
const { Buffer } = require("node:buffer");
const { codes } = require("internal/errors");
const { validateInteger, validateString } = require("internal/validators");
const { engine, say } = require("gg/runtime");
const { Digest, keyed, names } = require("gg/support/digests");
const { bytesOf, named } = require("gg/support/encodings");
const { Transform } = require("node:stream");

const { crypto } = globalThis;

function bytesIn(data, name, encoding) {
  if (typeof data === "string") return named(encoding).encode(data);
  if (ArrayBuffer.isView(data) || (name !== "data" && data instanceof ArrayBuffer)) return bytesOf(data);
  throw new codes.ERR_INVALID_ARG_TYPE(name, ["string", "Buffer", "TypedArray", "DataView"], data);
}

function output(bytes, encoding) {
  const buffer = Buffer.from(bytes.buffer);
  return Buffer.isEncoding(encoding) ? buffer.toString(encoding) : buffer;
}

class Hash extends Transform {
  #digest;
  /** What the stream ended with, which `digest` can still give. */
  #result;

  constructor(digest, options) {
    if (options?.outputLength !== undefined) throw new Error(say.lacking("outputLength for a hash"));
    super(options);
    this.#digest = digest;
  }

  get #running() {
    if (!this.#digest) throw new codes.ERR_CRYPTO_HASH_FINALIZED();
    return this.#digest;
  }

  update(data, encoding) {
    this.#running.update(bytesIn(data, "data", encoding));
    return this;
  }

  copy(options) {
    return new Hash(this.#running.copy(), options);
  }

  digest(encoding) {
    const running = this.#running;
    this.#digest = undefined;
    return output(this.#result ?? running.finish(), encoding);
  }

  _transform(chunk, encoding, done) {
    this.update(chunk, encoding);
    done();
  }

  _flush(done) {
    this.#result = this.#running.finish();
    done(null, output(this.#result));
  }
}

function digestNamed(algorithm) {
  validateString(algorithm, "algorithm");
  return new Digest(algorithm);
}

function createHmac(algorithm, key, options) {
  validateString(algorithm, "hmac");
  return new Hash(keyed(algorithm, bytesIn(key, "key", options?.encoding)), options);
}

const answer = (value, callback) => (callback ? process.nextTick(callback, null, value) : value);

function randomFillSync(buffer, offset = 0, size = undefined) {
  const width = buffer.BYTES_PER_ELEMENT ?? 1;
  const length = bytesIn(buffer, "buf").length / width;
  validateInteger(offset, "offset", 0, length);
  validateInteger(size ?? 0, "size", 0, length - offset);
  engine.fillRandom(bytesOf(buffer, offset * width, (size === undefined ? length : offset + size) * width));
  return buffer;
}

function randomBytes(size, callback) {
  validateInteger(size, "size", 0, 2 ** 31 - 1);
  return answer(randomFillSync(Buffer.alloc(size)), callback);
}

function randomInt(...args) {
  const callback = typeof args.at(-1) === "function" ? args.pop() : undefined;
  const [min, max] = args[1] === undefined ? [0, args[0]] : args;
  validateInteger(min, "min");
  validateInteger(max, "max", min + 1, min + 2 ** 48 - 1);
  // A draw past the last whole multiple of the range would favour the low numbers.
  const limit = 2 ** 48 - (2 ** 48 % (max - min));
  for (;;) {
    const draw = randomBytes(6).readUIntBE(0, 6);
    if (draw < limit) return answer(min + (draw % (max - min)), callback);
  }
}

function timingSafeEqual(a, b) {
  const [first, second] = [a, b].map((each, i) => {
    if (typeof each === "string") throw new codes.ERR_INVALID_ARG_TYPE(`buf${i + 1}`, ["ArrayBuffer", "Buffer", "TypedArray"], each);
    return bytesIn(each, `buf${i + 1}`);
  });
  if (first.length !== second.length) {
    throw Object.assign(new RangeError("Input buffers must have the same byte length"), { code: "ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH" });
  }
  return first.reduce((difference, byte, i) => difference | (byte ^ second[i]), 0) === 0;
}

module.exports = {
  createHash: (algorithm, options) => new Hash(digestNamed(algorithm), options),
  createHmac,
  getHashes: () => [...names],
  getRandomValues: crypto.getRandomValues,
  hash: (algorithm, data, encoding = "hex") =>
    output(
      digestNamed(algorithm).update(bytesIn(data, "data")).finish(),
      typeof encoding === "string" ? encoding : (encoding.outputEncoding ?? "hex"),
    ),
  randomBytes,
  randomFillSync,
  randomInt,
  randomUUID: crypto.randomUUID,
  timingSafeEqual,
};
