// Modes, owners, whole listings and true errors, for which WASI has no words.
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wasi/api.h>

#include "system.h"

extern const char *__wasilibc_cwd;
int __wasilibc_open_nomode(const char *path, int flags);
int __wasilibc_nocwd_openat_nomode(int directory, const char *path, int flags);
int __wasilibc_nocwd_mkdirat_nomode(int directory, const char *path);
int __real_mkdir(const char *path, mode_t mode);
int __real_fstat(int file, struct stat *status);
__wasi_errno_t __real___wasi_path_open(__wasi_fd_t, __wasi_lookupflags_t, const char *, __wasi_oflags_t, __wasi_rights_t, __wasi_rights_t,
                                       __wasi_fdflags_t, __wasi_fd_t *);

enum { MOUNT_NAME = 32, NANOSECONDS = 1000000000, USUAL_FILE = 0666, USUAL_DIRECTORY = 0777 };

struct place {
  uint64_t open;
  const char *base, *path;
  size_t base_length;
  char mount[MOUNT_NAME];
};

#define AT(place, follow) (place).open, (place).base, (place).base_length, (place).path, strlen((place).path), follow

// Finds a path from a descriptor. With no path, it is the descriptor's own file.
static int locate(struct place *place, int from, const char *path) {
  *place = (struct place){.base = __wasilibc_cwd, .base_length = strlen(__wasilibc_cwd), .path = path ? path : ""};
  if (path && !*path) return ENOENT;
  if (path && (from == AT_FDCWD || *path == '/')) return 0;
  __wasi_prestat_t mount;
  if (path && !__wasi_fd_prestat_get(from, &mount) && !__wasi_fd_prestat_dir_name(from, (uint8_t *)place->mount, MOUNT_NAME)) {
    place->base = place->mount;
    place->base_length = mount.u.dir.pr_name_len;
    return 0;
  }
  __wasi_filestat_t file;
  const int error = __wasi_fd_filestat_get(from, &file);
  if (error) return error;
  place->open = file.ino;
  // A standard stream has no number.
  return file.ino ? 0 : ENOTSUP;
}

static int outcome(int error) {
  if (error) errno = error;
  return error ? -1 : 0;
}

static struct timespec time_of(int64_t nanoseconds) {
  const int64_t rest = (nanoseconds % NANOSECONDS + NANOSECONDS) % NANOSECONDS;
  return (struct timespec){(nanoseconds - rest) / NANOSECONDS, (long)rest};
}

static int describe(int from, const char *path, bool follow, struct stat *to) {
  struct place place;
  struct status status;
  const int error = locate(&place, from, path);
  if (error) return error;
  gg_describe(AT(place, follow), &status);
  if (status.error) return (int)status.error;
  *to = (struct stat){
      .st_dev = status.device,
      .st_ino = status.inode,
      .st_nlink = status.links,
      .st_mode = status.mode,
      .st_uid = status.owner,
      .st_gid = status.group,
      .st_size = (off_t)status.size,
      .st_atim = time_of(status.accessed),
      .st_mtim = time_of(status.modified),
      .st_ctim = time_of(status.changed),
  };
  return 0;
}

int __wrap___wasilibc_nocwd_fstatat(int from, const char *path, struct stat *status, int flags) {
  return outcome(describe(from, path, !(flags & AT_SYMLINK_NOFOLLOW), status));
}

int __wrap_fstat(int file, struct stat *status) {
  const int error = describe(file, nullptr, true, status);
  return error == ENOTSUP ? __real_fstat(file, status) : outcome(error);
}

int __wrap___wasilibc_nocwd_faccessat(int from, const char *path, int how, int flags) {
  struct place place;
  const int error = locate(&place, from, path);
  return outcome(error ? error : gg_check_access(AT(place, !(flags & AT_SYMLINK_NOFOLLOW)), how));
}

static int change_mode(int from, const char *path, bool follow, mode_t mode, bool made) {
  struct place place;
  const int error = locate(&place, from, path);
  return outcome(error ? error : gg_change_mode(AT(place, follow), mode, made));
}

int __wrap_chmod(const char *path, mode_t mode) { return change_mode(AT_FDCWD, path, true, mode, false); }

int __wrap_fchmod(int file, mode_t mode) { return change_mode(file, nullptr, true, mode, false); }

int __wrap_fchmodat(int from, const char *path, mode_t mode, int flags) {
  return change_mode(from, path, !(flags & AT_SYMLINK_NOFOLLOW), mode, false);
}

int __wrap_mkdirat(int from, const char *path, mode_t mode) {
  if (from == AT_FDCWD || *path == '/' ? __real_mkdir(path, mode) : __wasilibc_nocwd_mkdirat_nomode(from, path)) return -1;
  return mode == USUAL_DIRECTORY ? 0 : change_mode(from, path, false, mode, true);
}

int __wrap_mkdir(const char *path, mode_t mode) { return __wrap_mkdirat(AT_FDCWD, path, mode); }

static int open_plainly(int from, const char *path, int flags) {
  return from == AT_FDCWD || *path == '/' ? __wasilibc_open_nomode(path, flags) : __wasilibc_nocwd_openat_nomode(from, path, flags);
}

// Only a file that this call makes gets the mode.
static int open_with(int from, const char *path, int flags, va_list rest) {
  const mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : USUAL_FILE;
  if (mode == USUAL_FILE) return open_plainly(from, path, flags);
  const int file = open_plainly(from, path, flags | O_EXCL);
  if (file < 0) return errno == EEXIST ? open_plainly(from, path, flags) : -1;
  if (!change_mode(file, nullptr, true, mode, true)) return file;
  (void)__wasi_fd_close(file);
  return -1;
}

int __wrap_openat(int from, const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const int file = open_with(from, path, flags, rest);
  va_end(rest);
  return file;
}

int __wrap_open(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const int file = open_with(AT_FDCWD, path, flags, rest);
  va_end(rest);
  return file;
}

// libc++ copies a file with this. wasi-libc only declares it.
ssize_t sendfile(int to, int from, off_t *offset, size_t count) {
  char block[1 << 16];
  const size_t wanted = count < sizeof block ? count : sizeof block;
  const ssize_t got = offset ? pread(from, block, wanted, *offset) : read(from, block, wanted);
  for (ssize_t sent = 0, n = 0; sent < got; sent += n) {
    n = write(to, block + sent, got - sent);
    if (n < 0) return -1;
  }
  if (offset && got > 0) *offset += got;
  return got;
}

__wasi_errno_t __wrap___wasi_path_open(__wasi_fd_t from, __wasi_lookupflags_t lookup, const char *path, __wasi_oflags_t how,
                                       __wasi_rights_t rights, __wasi_rights_t inherited, __wasi_fdflags_t flags, __wasi_fd_t *file) {
  const __wasi_errno_t error = __real___wasi_path_open(from, lookup, path, how, rights, inherited, flags, file);
  // The adapter's word for its full table of descriptors.
  return error == ENOMEM ? EMFILE : error;
}

__wasi_errno_t __wrap___wasi_fd_readdir(__wasi_fd_t directory, uint8_t *buffer, __wasi_size_t room, __wasi_dircookie_t cookie,
                                        __wasi_size_t *used) {
  struct place place;
  struct listing listing;
  const int error = locate(&place, directory, nullptr);
  if (error) return error;
  gg_read_directory(AT(place, true), cookie, room, &listing);
  *used = listing.length;
  if (listing.length) {
    memcpy(buffer, listing.entries, listing.length);
    gg_free_bytes(listing.entries, listing.length);
  }
  return listing.error;
}
