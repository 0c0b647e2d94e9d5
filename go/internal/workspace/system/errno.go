package system

import (
	"errors"

	"golang.org/x/sys/unix"

	"example.com/gg/internal/workspace/files"
)

// Errno is an error as WASI preview 1 numbers it, or 0.
type Errno uint32

var errnos = map[unix.Errno]Errno{
	unix.EACCES: 2, unix.EAGAIN: 6, unix.EBADF: 8, unix.EBUSY: 10, unix.EDQUOT: 19, unix.EILSEQ: 25, unix.EINTR: 27,
	unix.EINVAL: 28, unix.EIO: 29, unix.ELOOP: 32, unix.EMFILE: 33, unix.ENAMETOOLONG: 37, unix.ENFILE: 41, unix.ENOENT: 44,
	unix.ENOMEM: 48, unix.ENOSPC: 51, unix.ENOSYS: 52, unix.ENOTDIR: 54, unix.ENOTSUP: 58, unix.EOVERFLOW: 61, unix.EPERM: 63,
	unix.EROFS: 69, unix.ESTALE: 72, unix.ETXTBSY: 74,
}

func errnoOf(err error) Errno {
	if err == nil {
		return 0
	}
	if errno, _ := errors.AsType[unix.Errno](err); errnos[errno] != 0 {
		return errnos[errno]
	}
	return errnos[unix.EIO]
}

// fullDisk is the room below which a disk counts as full. A file system refuses writes with a few blocks still free.
const fullDisk = 1 << 20

// Cause looks for what lies behind an error that WASI has no better number for.
func (s *System) Cause(errno Errno, path []byte) Errno {
	switch errno {
	case errnos[unix.ENOENT]:
		// Such a name is listed, but wasmtime cannot be asked for it.
		if files.Unspell(string(path)) != string(path) {
			return errnos[unix.EILSEQ]
		}
	case errnos[unix.EIO]:
		fd, err := unix.Open("/", referring, 0)
		if err != nil {
			return errnoOf(err)
		}
		_ = unix.Close(fd)
		for _, mount := range s.mounts {
			var disk unix.Statfs_t
			if mount.Writable && unix.Statfs(mount.Host, &disk) == nil && disk.Blocks > 0 && disk.Bavail*uint64(disk.Bsize) < fullDisk {
				return errnos[unix.ENOSPC]
			}
		}
	}
	return errno
}
