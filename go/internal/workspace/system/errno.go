package system

import (
	"cmp"

	"golang.org/x/sys/unix"
)

// Errno is an error as WASI preview 1 numbers it, or 0.
type Errno uint32

var errnos = map[unix.Errno]Errno{
	unix.EACCES: 2, unix.EAGAIN: 6, unix.EBADF: 8, unix.EBUSY: 10, unix.EDQUOT: 19, unix.EILSEQ: 25, unix.EINTR: 27,
	unix.EINVAL: 28, unix.EIO: 29, unix.ELOOP: 32, unix.EMFILE: 33, unix.ENAMETOOLONG: 37, unix.ENFILE: 41, unix.ENOENT: 44,
	unix.ENOMEM: 48, unix.ENOSPC: 51, unix.ENOSYS: 52, unix.ENOTDIR: 54, unix.ENOTSUP: 58, unix.EOVERFLOW: 61, unix.EPERM: 63,
	unix.EROFS: 69, unix.ESTALE: 72, unix.ETXTBSY: 74,
}

// told parts what a guest is told from what stops it.
func told(err error) (Errno, error) {
	if errno, is := err.(unix.Errno); is {
		return cmp.Or(errnos[errno], errnos[unix.EIO]), nil
	}
	return 0, err
}

// DiskIsFull is about the file that the guest wrote to last. A file system refuses writes with a few blocks still free.
func (s *System) DiskIsFull() bool {
	var disk unix.Statfs_t
	return s.open[s.written] != nil && unix.Fstatfs(s.written, &disk) == nil && disk.Blocks > 0 && disk.Bavail*uint64(disk.Bsize) < 1<<20
}
