// libc's file calls, and so the policy that every arm's plain file I/O has. A call that fails returns minus WASI's errno.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wasi/libc-environ.h>
#include <wasi/libc.h>

#include "natives.h"

extern const char *__wasilibc_cwd;

// For wasi_system.
void gg_free_bytes(uint8_t *bytes, size_t) { free(bytes); }

struct path {
  JSContext *ctx;
  const char *text;
};

static void release(struct path *path) { JS_FreeCString(path->ctx, path->text); }

// Declares NAME, which is NULL if the argument is a descriptor instead. libc would take an empty path for the working directory.
#define PATH_OR_FILE(name, index)                                                                                                          \
  [[gnu::cleanup(release)]] struct path name##_held = {ctx, JS_IsString(argv[index]) ? JS_ToCString(ctx, argv[index]) : NULL};             \
  const char *const name = name##_held.text;                                                                                               \
  if ((name) && !*(name)) return JS_NewInt32(ctx, -ENOENT)
#define PATH(name, index)                                                                                                                  \
  PATH_OR_FILE(name, index);                                                                                                               \
  if (!(name)) return JS_NewInt32(ctx, -EINVAL)
#define INT(index) as_int(ctx, argv[index])

static JSValue outcome(JSContext *ctx, int64_t result) { return JS_NewInt64(ctx, result < 0 ? -errno : result); }

// Programs use Linux's numbers, from fs.constants.
static int open_flags(int linux_flags) {
  static const int access[] = {O_RDONLY, O_WRONLY, O_RDWR, O_RDWR};
  static const int pairs[][2] = {{0100, O_CREAT},   {0200, O_EXCL},         {01000, O_TRUNC},      {02000, O_APPEND},
                                 {010000, O_DSYNC}, {0200000, O_DIRECTORY}, {0400000, O_NOFOLLOW}, {04000000, O_SYNC}};
  int flags = access[linux_flags & 3];
  for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) flags |= linux_flags & pairs[i][0] ? pairs[i][1] : 0;
  return flags;
}

NATIVE(open_file) {
  PATH(path, 0);
  return outcome(ctx, open(path, open_flags(INT(1)), (mode_t)INT(2)));
}

NATIVE(close_file) { return outcome(ctx, close(INT(0))); }

// read(file, bytes, position) and write take a negative position for the file's own.
NATIVE(read_file) {
  size_t length;
  uint8_t *bytes = JS_GetUint8Array(ctx, &length, argv[1]);
  const off_t position = (off_t)as_double(ctx, argv[2]);
  return bytes ? outcome(ctx, position < 0 ? read(INT(0), bytes, length) : pread(INT(0), bytes, length, position)) : JS_EXCEPTION;
}

NATIVE(write_file) {
  size_t length;
  const uint8_t *bytes = JS_GetUint8Array(ctx, &length, argv[1]);
  const off_t position = (off_t)as_double(ctx, argv[2]);
  return bytes ? outcome(ctx, position < 0 ? write(INT(0), bytes, length) : pwrite(INT(0), bytes, length, position)) : JS_EXCEPTION;
}

// stat(path or file, follow) returns the bytes of 64-bit fields.
NATIVE(describe) {
  PATH_OR_FILE(path, 0);
  struct stat s;
  if (path ? fstatat(AT_FDCWD, path, &s, JS_ToBool(ctx, argv[1]) ? 0 : AT_SYMLINK_NOFOLLOW) : fstat(INT(0), &s)) return outcome(ctx, -1);
  const int64_t fields[] = {(int64_t)s.st_dev, s.st_mode,        (int64_t)s.st_nlink, s.st_uid,          s.st_gid,
                            (int64_t)s.st_ino, s.st_size,        s.st_atim.tv_sec,    s.st_atim.tv_nsec, s.st_mtim.tv_sec,
                            s.st_mtim.tv_nsec, s.st_ctim.tv_sec, s.st_ctim.tv_nsec};
  return JS_NewArrayBufferCopy(ctx, (const uint8_t *)fields, sizeof fields);
}

// list(path) returns a [name, WASI's type] for each entry.
NATIVE(list) {
  PATH(path, 0);
  DIR *directory = opendir(path);
  if (!directory) return outcome(ctx, -1);
  JSValue entries = JS_NewArray(ctx);
  const struct dirent *entry;
  for (uint32_t count = 0; errno = 0, (entry = readdir(directory)); count++) {
    JSValue pair[] = {JS_NewString(ctx, entry->d_name), JS_NewInt32(ctx, entry->d_type)};
    JS_SetPropertyUint32(ctx, entries, count, JS_NewArrayFrom(ctx, 2, pair));
  }
  const int error = errno;
  closedir(directory);
  if (!error) return entries;
  JS_FreeValue(ctx, entries);
  return JS_NewInt32(ctx, -error);
}

NATIVE(read_link) {
  PATH(path, 0);
  char target[PATH_MAX];
  const ssize_t length = readlink(path, target, sizeof target);
  return length < 0 ? outcome(ctx, -1) : JS_NewStringLen(ctx, target, length);
}

static struct timespec time_at(double seconds) {
  const double microseconds = round(seconds * 1e6), whole = floor(microseconds / 1e6);
  return (struct timespec){(time_t)whole, (long)(microseconds - whole * 1e6) * 1000};
}

// utimes(path or file, accessed, modified, follow)
NATIVE(set_times) {
  PATH_OR_FILE(path, 0);
  const struct timespec times[] = {time_at(as_double(ctx, argv[1])), time_at(as_double(ctx, argv[2]))};
  return outcome(ctx, path ? utimensat(AT_FDCWD, path, times, JS_ToBool(ctx, argv[3]) ? 0 : AT_SYMLINK_NOFOLLOW) : futimens(INT(0), times));
}

NATIVE(change_mode) {
  PATH_OR_FILE(path, 0);
  return outcome(ctx, path ? chmod(path, INT(1)) : fchmod(INT(0), INT(1)));
}

NATIVE(truncate_file) { return outcome(ctx, ftruncate(INT(0), (off_t)as_double(ctx, argv[1]))); }

NATIVE(sync_file) { return outcome(ctx, fsync(INT(0))); }

#define ON_PATH(name, call)                                                                                                                \
  NATIVE(name) {                                                                                                                           \
    PATH(path, 0);                                                                                                                         \
    return outcome(ctx, call);                                                                                                             \
  }
ON_PATH(check_access, access(path, INT(1)))
ON_PATH(change_directory, chdir(path))
ON_PATH(make_directory, mkdir(path, INT(1)))
ON_PATH(remove_directory, rmdir(path))
ON_PATH(remove_file, unlink(path))

#define ON_PATHS(name, function)                                                                                                           \
  NATIVE(name) {                                                                                                                           \
    PATH(from, 0);                                                                                                                         \
    PATH(to, 1);                                                                                                                           \
    return outcome(ctx, function(from, to));                                                                                               \
  }
ON_PATHS(link_file, link)
ON_PATHS(link_symbolically, symlink)
ON_PATHS(rename_file, rename)

NATIVE(working_directory) { return JS_NewString(ctx, __wasilibc_cwd); }

// Each is NAME=VALUE.
NATIVE(environment) {
  JSValue variables = JS_NewArray(ctx);
  char **all = __wasilibc_get_environ();
  for (uint32_t i = 0; all[i]; i++) JS_SetPropertyUint32(ctx, variables, i, JS_NewString(ctx, all[i]));
  return variables;
}

static const JSCFunctionListEntry natives[] = {
    JS_CFUNC_DEF("access", 2, check_access),   JS_CFUNC_DEF("chdir", 1, change_directory),
    JS_CFUNC_DEF("chmod", 2, change_mode),     JS_CFUNC_DEF("close", 1, close_file),
    JS_CFUNC_DEF("cwd", 0, working_directory), JS_CFUNC_DEF("environment", 0, environment),
    JS_CFUNC_DEF("link", 2, link_file),        JS_CFUNC_DEF("list", 1, list),
    JS_CFUNC_DEF("mkdir", 2, make_directory),  JS_CFUNC_DEF("open", 3, open_file),
    JS_CFUNC_DEF("read", 3, read_file),        JS_CFUNC_DEF("readlink", 1, read_link),
    JS_CFUNC_DEF("rename", 2, rename_file),    JS_CFUNC_DEF("rmdir", 1, remove_directory),
    JS_CFUNC_DEF("stat", 2, describe),         JS_CFUNC_DEF("symlink", 2, link_symbolically),
    JS_CFUNC_DEF("sync", 1, sync_file),        JS_CFUNC_DEF("truncate", 2, truncate_file),
    JS_CFUNC_DEF("unlink", 1, remove_file),    JS_CFUNC_DEF("utimes", 4, set_times),
    JS_CFUNC_DEF("write", 3, write_file),
};

void file_natives(JSContext *ctx, JSValueConst to) {
  // The snapshot may hold what libc found when it was taken, which was nothing.
  __wasilibc_reset_preopens();
  __wasilibc_deinitialize_environ();
  const char *directory = getenv("PWD");
  __wasilibc_cwd = directory ? directory : "/workspace";
  ADD_NATIVES(to, natives);
}
