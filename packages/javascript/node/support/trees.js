// The file operations that take many calls.
const { natives } = require("gg/runtime");
const { fs: constants } = require("gg/constants");
const { close, fields, kindOf, list, modeIn, read, write } = require("gg/support/files");
const { checked, codeOf, placed, systemError } = require("gg/support/system_errors");

const { O_CREAT, O_EXCL, O_RDONLY, O_TRUNC, O_WRONLY, S_IFDIR, S_IFMT } = constants;

/** Returns the first directory that it made. */
function makeDirectories(path, mode, asked = path) {
  if (kindOf(path, true) === S_IFDIR) return undefined;
  const result = natives.mkdir(path, mode);
  const parent = require("node:path").dirname(path);
  if (codeOf(result) !== "ENOENT" || parent === path) {
    checked(result, "mkdir", asked);
    return path;
  }
  const first = makeDirectories(parent, mode, asked);
  if (kindOf(path, true) !== S_IFDIR) checked(natives.mkdir(path, mode), "mkdir", asked);
  return first ?? path;
}

function remove(path) {
  const isDirectory = kindOf(path, false) === S_IFDIR;
  if (isDirectory) for (const [name] of list(path)) remove(`${path}/${name}`);
  const result = isDirectory ? natives.rmdir(path) : natives.unlink(path);
  if (codeOf(result) !== "ENOENT") checked(result, "rm", path);
}

function isSameFile(status, other) {
  if (codeOf(other)) return false;
  const [a, b] = [fields(status), fields(other)];
  return a[0] === b[0] && a[7] === b[7];
}

function copyFile(from, to, how) {
  const check = (result) => checked(result, "copyfile", from, to);
  const status = check(natives.stat(from, true));
  if ((modeIn(status) & S_IFMT) === S_IFDIR) throw systemError("EISDIR", "copyfile", from, to);
  if (how & constants.COPYFILE_FICLONE_FORCE) throw systemError("ENOTSUP", "copyfile", from, to);
  const exclusive = how & constants.COPYFILE_EXCL ? O_EXCL : 0;
  if (!exclusive && isSameFile(status, natives.stat(to, true))) return;

  const mode = modeIn(status) & 0o777;
  const files = [check(natives.open(from, O_RDONLY, 0))];
  try {
    files.push(check(natives.open(to, O_WRONLY | O_CREAT | O_TRUNC | exclusive, mode)));
    const block = new Uint8Array(1 << 16);
    for (let count = read(files[0], block); count > 0; count = read(files[0], block)) write(files[1], block.subarray(0, count));
    if ((modeIn(check(natives.stat(files[1], true))) & 0o777) !== mode) check(natives.chmod(files[1], mode));
  } finally {
    files.forEach(close);
  }
}

/** Refuses a copy that cannot be right, and makes the folders above its destination. */
function prepareCopy(from, to, follow, recursive) {
  const { dirname, resolve } = require("node:path");
  const refuse = (code, message) => {
    throw placed(Object.assign(new Error(message), { code }));
  };
  const status = checked(natives.stat(from, follow), follow ? "stat" : "lstat", from);
  const [isDirectory, existing] = [(modeIn(status) & S_IFMT) === S_IFDIR, kindOf(to, follow)];
  if (isSameFile(status, natives.stat(to, follow))) refuse("ERR_FS_CP_EINVAL", `src and dest cannot be the same ${to}`);
  if (existing && isDirectory !== (existing === S_IFDIR)) {
    if (isDirectory) refuse("ERR_FS_CP_DIR_TO_NON_DIR", `Cannot overwrite non-directory ${to} with directory ${from}`);
    refuse("ERR_FS_CP_NON_DIR_TO_DIR", `Cannot overwrite directory ${to} with non-directory ${from}`);
  }
  if (isDirectory && resolve(to).startsWith(`${resolve(from)}/`)) {
    refuse("ERR_FS_CP_EINVAL", `Cannot copy ${from}/ to a subdirectory of self ${to}`);
  }
  if (isDirectory && !recursive) refuse("ERR_FS_EISDIR", `Recursive option not enabled, cannot copy a directory: ${from}/`);
  makeDirectories(dirname(to), 0o777);
}

/** With a filter, Node's own code walks the tree. */
function copyDirectory(from, to, force, dereference, errorOnExist, verbatimSymlinks, preserveTimestamps) {
  const options = { force, dereference, errorOnExist, verbatimSymlinks, preserveTimestamps, recursive: true, filter: () => true };
  require("node:fs").cpSync(from, to, options);
}

function replaceFile(from, to, how, preserveTimestamps) {
  remove(to);
  copyFile(from, to, how);
  const { statSync, utimesSync } = require("node:fs");
  if (preserveTimestamps) utimesSync(to, statSync(from).atime, statSync(from).mtime);
}

module.exports = { copyDirectory, copyFile, makeDirectories, prepareCopy, remove, replaceFile };
