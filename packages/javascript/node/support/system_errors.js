// Turns WASI's error numbers into Node's errors.
const { tasks } = require("gg/runtime");
const { uv } = require("gg/constants");

/** In the order of WASI preview 1, from 1. A path that leads out of the mounts is ENOTCAPABLE there, and EACCES here. */
const names = `2BIG ACCES ADDRINUSE ADDRNOTAVAIL AFNOSUPPORT AGAIN ALREADY BADF BADMSG BUSY CANCELED CHILD CONNABORTED CONNREFUSED
  CONNRESET DEADLK DESTADDRREQ DOM DQUOT EXIST FAULT FBIG HOSTUNREACH IDRM ILSEQ INPROGRESS INTR INVAL IO ISCONN ISDIR LOOP MFILE MLINK
  MSGSIZE MULTIHOP NAMETOOLONG NETDOWN NETRESET NETUNREACH NFILE NOBUFS NODEV NOENT NOEXEC NOLCK NOLINK NOMEM NOMSG NOPROTOOPT NOSPC
  NOSYS NOTCONN NOTDIR NOTEMPTY NOTRECOVERABLE NOTSOCK NOTSUP NOTTY NXIO OVERFLOW OWNERDEAD PERM PIPE PROTO PROTONOSUPPORT PROTOTYPE
  RANGE ROFS SPIPE SRCH STALE TIMEDOUT TXTBSY XDEV ACCES`.split(/\s+/);

/** The code, such as ENOENT, of what a native call returned, or undefined if it succeeded. */
const codeOf = (result) => (typeof result === "number" && result < 0 ? `E${names[-result - 1]}` : undefined);

/** Gives an error the line of the call that began the work, as none of the author's frames may be running. */
const placed = (error) => Object.defineProperty(error, "stack", { value: tasks.authorsStack(), writable: true, configurable: true });

const entryOf = (code) => uv.find(([, [name]]) => name === code) ?? [undefined, [code, "unknown error"]];

function systemError(code, syscall, path, dest) {
  const [errno, [, words]] = entryOf(code);
  const paths = Object.fromEntries(Object.entries({ path, dest }).filter(([, value]) => value !== undefined));
  const where = Object.values(paths).map((each) => ` '${each}'`);
  return placed(Object.assign(new Error(`${code}: ${words}, ${syscall}${where.join(" ->")}`), { errno, code, syscall }, paths));
}

function checked(result, syscall, path, dest) {
  if (codeOf(result)) throw systemError(codeOf(result), syscall, path, dest);
  return result;
}

module.exports = { checked, codeOf, errnoOf: (code) => entryOf(code)[0], placed, systemError };
