// Puts gg's system layer under Ruby's C library, for all but the files that are embedded in the guest.
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wasi/libc.h>

#include "ruby.h"

// The layer names two variables of that library's, which the glue can reach only through functions.
#undef errno
#define errno (*rb_errno_ptr())
#define __wasilibc_cwd (*working_directory())

// NOLINTBEGIN(bugprone-suspicious-include)
#include "files.c"
#define __wrap___secs_to_zone host_zone
#include "zone.c"
// NOLINTEND(bugprone-suspicious-include)

void __internal_wasi_vfs_pack_fs(void);
void __internal_wasi_vfs_rt_init(void);
[[clang::import_module("gg:sandbox/system"), clang::import_name("disk-is-full")]] bool disk_is_full(void);

const char **working_directory(void) {
  static char path[1 << 12];
  static const char *found;
  found = getcwd(path, sizeof path) ? path : "/";
  return &found;
}

void gg_free_bytes(uint8_t *bytes, size_t) { free(bytes); }

// The snapshot is made with MOUNTS folders, which are embedded. Their own descriptors then serve a program's mounts, which are no more.
enum { FIRST_MOUNT = 3, MOUNTS = 3, FIRST_EMBEDDED = FIRST_MOUNT + MOUNTS, MAX_OPEN = 256 };
static int past_embedded = FIRST_EMBEDDED;

struct descriptors {
  int count, numbers[MAX_OPEN];
};

static struct descriptors embedded, writing;

static int place_in(const struct descriptors *set, int file) {
  int place = set->count - 1;
  while (place >= 0 && set->numbers[place] != file) place--;
  return place;
}

static void forget(struct descriptors *set, int file) {
  const int place = place_in(set, file);
  if (place >= 0) set->numbers[place] = set->numbers[--set->count];
}

static bool is_embedded(int file) { return !hosted || (file >= FIRST_EMBEDDED && file < past_embedded) || place_in(&embedded, file) >= 0; }

bool has_files_open_to_write(void) { return writing.count > 0; }

// Of two mounts with one name, the C library takes the later.
static void register_mounts(int from, int to) {
  __wasi_prestat_t mount;
  for (int file = from; file < to && !__wasi_fd_prestat_get(file, &mount); file++) {
    char name[1 << 12] = {};
    if (mount.u.dir.pr_name_len >= sizeof name || __wasi_fd_prestat_dir_name(file, (uint8_t *)name, mount.u.dir.pr_name_len)) continue;
    (void)__wasilibc_register_preopened_fd(file, name);
  }
}

void embed_files(void) {
  __internal_wasi_vfs_pack_fs();
  __internal_wasi_vfs_rt_init();
  __wasi_prestat_t mount;
  while (!__wasi_fd_prestat_get(past_embedded, &mount)) past_embedded++;
  register_mounts(FIRST_EMBEDDED, past_embedded);
}

void mount_files(void) { register_mounts(FIRST_MOUNT, FIRST_EMBEDDED); }

WRAP(__wasi_errno_t, __wasi_path_open, __wasi_fd_t from, __wasi_lookupflags_t lookup, const char *path, __wasi_oflags_t how,
     __wasi_rights_t rights, __wasi_rights_t inherited, __wasi_fdflags_t flags, __wasi_fd_t *file) {
  struct descriptors *set = is_embedded(from) ? &embedded : rights & __WASI_RIGHTS_FD_WRITE ? &writing : nullptr;
  if (set && set->count == MAX_OPEN) return EMFILE;
  const __wasi_errno_t error = __wrap___wasi_path_open(from, lookup, path, how, rights, inherited, flags, file);
  if (set && !error) set->numbers[set->count++] = *file;
  return error;
}

WRAP(__wasi_errno_t, __wasi_fd_close, __wasi_fd_t file) {
  forget(&embedded, file);
  forget(&writing, file);
  return __real___wasi_fd_close(file);
}

WRAP(__wasi_errno_t, __wasi_fd_readdir, __wasi_fd_t file, uint8_t *buffer, __wasi_size_t room, __wasi_dircookie_t cookie,
     __wasi_size_t *used) {
  return (is_embedded(file) ? __real___wasi_fd_readdir : __wrap___wasi_fd_readdir)(file, buffer, room, cookie, used);
}

WRAP(int, __wasilibc_nocwd_fstatat, int from, const char *path, struct stat *status, int flags) {
  return (is_embedded(from) ? __real___wasilibc_nocwd_fstatat : __wrap___wasilibc_nocwd_fstatat)(from, path, status, flags);
}

WRAP(int, __wasilibc_nocwd_faccessat, int from, const char *path, int how, int flags) {
  return (is_embedded(from) ? __real___wasilibc_nocwd_faccessat : __wrap___wasilibc_nocwd_faccessat)(from, path, how, flags);
}

WRAP(int, fstat, int file, struct stat *status) { return (is_embedded(file) ? __real_fstat : __wrap_fstat)(file, status); }

WRAP(int, chmod, const char *path, mode_t mode) { return __wrap_chmod(path, mode); }

WRAP(int, mkdir, const char *path, mode_t mode) { return __wrap_mkdir(path, mode); }

WRAP(int, open, const char *path, int flags, va_list rest) { return open_with(AT_FDCWD, path, flags, rest); }

// The C library takes an empty path for the working directory, so that File.exist?("") would be true.
WRAP(int, __wasilibc_find_relpath_alloc, const char *path, const char **mount, char **rest, size_t *size, int may_grow) {
  return *path ? __real___wasilibc_find_relpath_alloc(path, mount, rest, size, may_grow) : outcome(ENOENT);
}

// An owner cannot be changed, which FileUtils passes over only if the error is EPERM.
WRAP(int, chown, const char *path, uid_t owner, gid_t group) {
  struct stat status;
  if (stat(path, &status)) return -1;
  return outcome((owner == (uid_t)-1 || owner == status.st_uid) && (group == (gid_t)-1 || group == status.st_gid) ? 0 : EPERM);
}

// WASI has no locks, and Logger will not open a file without one.
WRAP(int, flock, int, int) { return 0; }

WRAP(ssize_t, write, int file, const void *bytes, size_t count) {
  const ssize_t written = __real_write(file, bytes, count);
  if (written < 0 && errno == EIO && hosted && disk_is_full()) errno = ENOSPC;
  return written;
}

WRAP(void, __secs_to_zone, long long time, int local, int *summer, int *offset, long *opposite, const char **name) {
  (hosted ? host_zone : __real___secs_to_zone)(time, local, summer, offset, opposite, name);
}
