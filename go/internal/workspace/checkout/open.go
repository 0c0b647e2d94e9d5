package checkout

import (
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

const maxSmallBytes = 1 << 20

// Open opens the regular file at an absolute path that passes through no symlink. It never waits, as for a FIFO.
func Open(path string) (*os.File, fs.FileInfo, error) {
	const flags = unix.O_RDONLY | unix.O_NONBLOCK | unix.O_NOCTTY | unix.O_NOFOLLOW | unix.O_CLOEXEC
	fd, err := unix.Openat2(unix.AT_FDCWD, path, &unix.OpenHow{Flags: flags, Resolve: unix.RESOLVE_NO_SYMLINKS})
	if err == unix.ENOSYS { // such a kernel has no Landlock either, so the run is unconfined
		fd, err = unix.Open(path, flags, 0)
	}
	if err != nil {
		return nil, nil, err
	}
	file := os.NewFile(uintptr(fd), path)
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		_ = file.Close()
		return nil, nil, fs.ErrInvalid
	}
	return file, info, nil
}

// readSmall returns the text of one of git's own files, or "" if it cannot be read.
func readSmall(path string) string {
	file, info, err := Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	if info.Size() > maxSmallBytes {
		return ""
	}
	text, _ := io.ReadAll(io.LimitReader(file, info.Size()))
	return strings.TrimSpace(strings.TrimPrefix(string(text), "\uFEFF"))
}

// stamp tells one version of a file from another. It is zero for a file that is missing.
type stamp struct {
	device, inode uint64
	size          int64
	changed       unix.Timespec
}

func stampOf(path string) stamp {
	var s unix.Stat_t
	if unix.Stat(path, &s) != nil {
		return stamp{}
	}
	return stamp{s.Dev, s.Ino, s.Size, s.Ctim}
}
