const { engine, natives, say, workspace } = require("gg/runtime");
const { fs: constants } = require("gg/constants");
const { bytesOf, encodings, named } = require("gg/support/encodings");
const {
  close,
  descriptor,
  fields,
  kindOf,
  list,
  open,
  opened,
  pathOf,
  placeOf,
  read,
  readAll,
  spelled,
  write,
} = require("gg/support/files");
const { FSReqCallback, kUsePromises, requested } = require("gg/support/requests");
const { checked, codeOf, systemError } = require("gg/support/system_errors");
const trees = require("gg/support/trees");

/** An operation on a path, which may come as bytes. */
const onPath = (at, operation) => requested(at, (path, ...rest) => operation(pathOf(path), ...rest));

const simple = (at, syscall, call) => onPath(at, (path, ...rest) => void checked(call(path, ...rest), syscall, path));
const onDescriptor = (at, syscall, call) => requested(at, (fd, ...rest) => void checked(call(descriptor(fd), ...rest), syscall));
const onPaths = (at, syscall) => onPath(at, (from, to) => void checked(natives[syscall](from, pathOf(to)), syscall, from, pathOf(to)));

const statusOf = (buffer, bigint) => (bigint ? fields(buffer) : Float64Array.from(fields(buffer), Number));

/** Node's realpath looks at each folder on the way, and those above the workspace may be out of reach. */
const leadsToWorkspace = (path) => workspace.startsWith(`${path}/`) && path !== "" && kindOf(path, false) === undefined;

function stat(syscall, follow) {
  return onPath(2, (path, bigint, throwIfNoEntry) => {
    const result = natives.stat(!follow && leadsToWorkspace(path) ? workspace : path, follow);
    if (throwIfNoEntry === false && ["ENOENT", "ENOTDIR"].includes(codeOf(result))) return undefined;
    return statusOf(checked(result, syscall, path), bigint);
  });
}

function modeOf(mode) {
  if (mode !== undefined && mode !== null) require("internal/validators").validateInt32(mode, "mode", 0, 7);
  return mode ?? 0;
}

function readdir(path, encoding, withTypes) {
  const entries = list(path);
  const names = entries.map(([name]) => spelled(name, encoding));
  return withTypes ? [names, entries.map(([, type]) => type)] : names;
}

function mkdir(path, mode, recursive) {
  if (!recursive) return void checked(natives.mkdir(path, mode), "mkdir", path);
  return trees.makeDirectories(path, mode);
}

function mkdtemp(prefix, encoding) {
  const random = new Uint8Array(6);
  for (;;) {
    engine.fillRandom(random);
    const path = prefix + random.toBase64().replace(/\W/g, "x").slice(0, 6);
    const result = natives.mkdir(path, 0o700);
    if (codeOf(result) === "EEXIST") continue;
    checked(result, "mkdtemp", `${prefix}XXXXXX`);
    return spelled(path, encoding);
  }
}

function realpath(path, encoding) {
  try {
    return spelled(require("node:fs").realpathSync(path), encoding);
  } catch (error) {
    throw systemError(error.code, "realpath", path);
  }
}

/** Reads or writes each buffer in turn, until one falls short. */
function vectored(move) {
  return requested(3, (fd, buffers, position) => {
    let total = 0;
    for (const buffer of buffers) {
      const count = move(fd, bytesOf(buffer), placeOf(position) < 0 ? -1 : placeOf(position) + total);
      total += count;
      if (count < buffer.byteLength) break;
    }
    return total;
  });
}

function openFileHandle(path, flags, mode) {
  const fd = open(path, flags, mode);
  return { fd, close: () => requested(1, close)(fd, kUsePromises), getAsyncId: () => fd };
}

function internalModuleStat(path) {
  const kind = kindOf(path, true);
  return kind === undefined ? -1 : Number(kind === constants.S_IFDIR);
}

module.exports = {
  FSReqCallback,
  kUsePromises,
  // Node looks here only to learn that the last path was no pipe or socket.
  statValues: new Float64Array(18),

  access: simple(2, "access", (path, mode) => natives.access(path, modeOf(mode))),
  chmod: simple(2, "chmod", natives.chmod),
  close: requested(1, close),
  copyFile: onPath(3, (from, to, mode) => trees.copyFile(from, pathOf(to), modeOf(mode))),
  cpSyncCheckPaths: (from, to, ...rest) => trees.prepareCopy(pathOf(from), pathOf(to), ...rest),
  cpSyncCopyDir: trees.copyDirectory,
  cpSyncOverrideFile: (from, to, ...rest) => trees.replaceFile(pathOf(from), pathOf(to), ...rest),
  existsSync: (path) => kindOf(pathOf(path), true) !== undefined,
  fchmod: onDescriptor(2, "fchmod", natives.chmod),
  fchown() {
    throw new Error(say.lacking("chown"));
  },
  fdatasync: onDescriptor(1, "fdatasync", natives.sync),
  fstat: requested(2, (fd, bigint) => statusOf(checked(natives.stat(descriptor(fd), true), "fstat"), bigint)),
  fsync: onDescriptor(1, "fsync", natives.sync),
  ftruncate: onDescriptor(2, "ftruncate", natives.truncate),
  futimes: onDescriptor(3, "futime", natives.utimes),
  internalModuleStat,
  link: onPaths(2, "link"),
  lstat: stat("lstat", false),
  lutimes: simple(3, "lutime", (path, accessed, modified) => natives.utimes(path, accessed, modified, false)),
  mkdir: onPath(3, mkdir),
  mkdtemp: onPath(2, mkdtemp),
  open: onPath(3, open),
  openFileHandle: onPath(3, openFileHandle),
  read: requested(5, (fd, buffer, offset, length, position) => read(fd, bytesOf(buffer, offset, offset + length), position)),
  readBuffers: vectored(read),
  readFileUtf8: (file, flags) => encodings.utf8.decode(opened(file, flags, 0o666, readAll)),
  readdir: onPath(3, readdir),
  readlink: onPath(2, (path, encoding) => spelled(checked(natives.readlink(path), "readlink", path), encoding)),
  realpath: onPath(2, realpath),
  rename: onPaths(2, "rename"),
  rmSync: (path) => trees.remove(pathOf(path)),
  rmdir: simple(1, "rmdir", natives.rmdir),
  stat: stat("stat", true),
  symlink: onPaths(3, "symlink"),
  unlink: simple(1, "unlink", natives.unlink),
  utimes: simple(3, "utime", (path, accessed, modified) => natives.utimes(path, accessed, modified, true)),
  writeBuffer: requested(5, (fd, buffer, offset, length, position) => write(fd, bytesOf(buffer, offset, offset + length), position)),
  writeBuffers: vectored(write),
  writeFileUtf8: (file, text, flags, mode) => void opened(file, flags, mode, (fd) => write(fd, encodings.utf8.encode(text))),
  writeString: requested(4, (fd, text, position, encoding) => write(fd, named(encoding).encode(text), position)),
};
