// The file operations that are one call of libc or little more, with Node's errors. A file is a path, or a descriptor.
const { natives, program } = require("gg/runtime");
const { fs: constants } = require("gg/constants");
const { bytesOf, encodings } = require("gg/support/encodings");
const { checked, codeOf, systemError } = require("gg/support/system_errors");

function descriptor(fd) {
  if (fd !== (fd | 0) || fd < 0) require("internal/validators").validateInt32(fd, "fd", 0);
  return fd;
}

const pathOf = (path) => (typeof path === "string" ? path : encodings.utf8.decode(bytesOf(path)));

/** In Node's order. gg learns neither the blocks nor the birth, so they are reckoned from the size and left at 0. */
function fields(buffer) {
  const [dev, mode, nlink, uid, gid, ino, size, ...times] = new BigInt64Array(buffer);
  return BigInt64Array.of(dev, mode, nlink, uid, gid, 0n, 4096n, ino, size, ((size + 4095n) / 4096n) * 8n, ...times, 0n, 0n);
}

const modeIn = (buffer) => new Uint32Array(buffer)[2];

/** The S_IF constant of what is at a path, or undefined if that cannot be learnt. */
function kindOf(path, follow) {
  const result = natives.stat(path, follow);
  return codeOf(result) ? undefined : modeIn(result) & constants.S_IFMT;
}

const open = (path, flags, mode) => checked(natives.open(path, flags, mode), "open", path);
const close = (fd) => void checked(natives.close(descriptor(fd)), "close");

/** Runs `use` on a file, which is open only meanwhile if it is a path. */
function opened(file, flags, mode, use) {
  if (typeof file === "number") return use(descriptor(file));
  const fd = open(pathOf(file), flags, mode);
  try {
    return use(fd);
  } finally {
    close(fd);
  }
}

const placeOf = (position) => (typeof position === "bigint" || Number.isSafeInteger(position) ? Number(position) : -1);

/** WASI may give only 64 KiB at once, and programs for Linux count on all that a file has. */
function read(fd, bytes, position) {
  const at = placeOf(position);
  let done = 0;
  for (;;) {
    const count = natives.read(descriptor(fd), bytes.subarray(done), at < 0 ? at : at + done);
    // WASI calls a directory a bad descriptor.
    if (codeOf(count) && kindOf(fd) === constants.S_IFDIR) throw systemError("EISDIR", "read");
    done += checked(count, "read");
    if (count === 0 || done === bytes.length) return done;
  }
}

function write(fd, bytes, position) {
  // From here on the console goes the same way, so that it can finish a line.
  if (fd === 1) program.print ??= (text) => write(1, encodings.utf8.encode(`${text}\n`));
  const at = placeOf(position);
  let done = 0;
  while (done < bytes.length) done += checked(natives.write(descriptor(fd), bytes.subarray(done), at < 0 ? at : at + done), "write");
  return done;
}

function readAll(fd) {
  const status = natives.stat(fd, true);
  let bytes = new Uint8Array((codeOf(status) ? 0 : Number(fields(status)[8])) + 1);
  for (let length = 0; ; ) {
    length += read(fd, bytes.subarray(length));
    if (length < bytes.length) return bytes.subarray(0, length);
    bytes = new Uint8Array(bytes.buffer.transfer(2 * length + 4096));
  }
}

/** libuv's number for each of WASI's types of file. */
const entryTypes = ["UNKNOWN", "BLOCK", "CHAR", "DIR", "FILE", "SOCKET", "SOCKET", "LINK"].map((name) => constants[`UV_DIRENT_${name}`]);

/** A directory's [name, type] pairs, in the order of their names' bytes. */
function list(path, syscall = "scandir") {
  const entries = checked(natives.list(path), syscall, path).filter(([name]) => name !== "." && name !== "..");
  const keyed = entries.map(([name, type]) => [encodings.latin1.decode(encodings.utf8.encode(name)), name, entryTypes[type] ?? 0]);
  return keyed.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, ...entry]) => entry);
}

/** A name as the caller asked for it. */
function spelled(name, encoding) {
  if (!encoding || encoding === "utf8") return name;
  const bytes = require("node:buffer").Buffer.from(name);
  return encoding === "buffer" ? bytes : bytes.toString(encoding);
}

module.exports = { close, descriptor, fields, kindOf, list, modeIn, open, opened, pathOf, placeOf, read, readAll, spelled, write };
