// A decoder's state is a few bytes: those that it holds back, and then the fields below.
const { bytesOf, encodings, numbered } = require("gg/support/encodings");

const [kMissingBytes, kBufferedBytes, kEncodingField, kSize] = [4, 5, 6, 7];

/** How many bytes at the end belong with the next chunk, and how many more they need. */
function unfinished(encoding, bytes) {
  const { length } = bytes;
  if (encoding === encodings.base64 || encoding === encodings.base64url) return [length % 3, (3 - (length % 3)) % 3];
  if (encoding === encodings.utf16le) {
    const odd = length % 2;
    return (bytes[length - odd - 1] & 0xfc) === 0xd8 ? [2 + odd, 2 - odd] : [odd, odd];
  }
  for (let held = 1; encoding === encodings.utf8 && held <= Math.min(3, length); held++) {
    const byte = bytes[length - held];
    if ((byte & 0xc0) === 0x80) continue;
    const whole = Math.clz32(~byte << 24);
    return whole > held && whole <= 4 ? [held, whole - held] : [0, 0];
  }
  return [0, 0];
}

function decode(state, chunk) {
  const encoding = numbered[state[kEncodingField]];
  const bytes = new Uint8Array(state[kBufferedBytes] + chunk.byteLength);
  bytes.set(bytesOf(state, 0, state[kBufferedBytes]));
  bytes.set(bytesOf(chunk), state[kBufferedBytes]);
  const [held, missing] = unfinished(encoding, bytes);
  state.set(bytes.subarray(bytes.length - held));
  state.set([missing, held], kMissingBytes);
  return encoding.decode(bytes.subarray(0, bytes.length - held));
}

function flush(state) {
  const text = numbered[state[kEncodingField]].decode(bytesOf(state, 0, state[kBufferedBytes]));
  state.set([0, 0], kMissingBytes);
  return text;
}

module.exports = {
  encodings: Object.keys(encodings),
  kIncompleteCharactersStart: 0,
  kIncompleteCharactersEnd: kMissingBytes,
  kMissingBytes,
  kBufferedBytes,
  kEncodingField,
  kSize,
  decode,
  flush,
};
