// A running digest, by any of OpenSSL's usual names for it.
const { natives } = require("gg/runtime");

/** Each has its family's number in the shell's hashes.c, its length in bits, and its block's in bytes. */
const algorithms = {
  md5: [0, 128, 64],
  sha1: [1, 160, 64],
  sha224: [2, 224, 64],
  sha256: [2, 256, 64],
  "sha3-224": [4, 224, 144],
  "sha3-256": [4, 256, 136],
  "sha3-384": [4, 384, 104],
  "sha3-512": [4, 512, 72],
  sha384: [3, 384, 128],
  sha512: [3, 512, 128],
};

class Digest {
  #name;
  #state;

  constructor(name, state) {
    this.#name = name.toLowerCase().replace(/^(?:rsa-)?(sha)-(?=\d+$)|^rsa-/, "$1");
    if (!Object.hasOwn(algorithms, this.#name)) {
      throw new Error(`Digest method not supported: ${name}. There are ${Object.keys(algorithms).join(", ")}.`);
    }
    [this.family, this.bits, this.blockSize] = algorithms[this.#name];
    this.#state = state ?? natives.hashStart(this.family, this.bits);
  }

  update(bytes) {
    natives.hashUpdate(this.family, this.#state, bytes);
    return this;
  }

  copy() {
    return new Digest(this.#name, this.#state.slice());
  }

  finish() {
    return natives.hashFinish(this.family, this.#state).slice(0, this.bits / 8);
  }
}

/** RFC 2104. */
function keyed(name, key) {
  const block = new Uint8Array(new Digest(name).blockSize);
  block.set(key.length > block.length ? new Digest(name).update(key).finish() : key);
  const [inner, outer] = [0x36, 0x5c].map((pad) => new Digest(name).update(block.map((byte) => byte ^ pad)));
  return { update: (bytes) => inner.update(bytes), finish: () => outer.update(inner.finish()).finish() };
}

module.exports = { Digest, keyed, names: Object.keys(algorithms) };
