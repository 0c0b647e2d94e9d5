package files

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// os.Root opens each folder on a path in turn, and stats every entry of a folder that it lists. Most paths have no
// symlink, and for those the kernel does the same walk in one call. Every other path, and every failure, is os.Root's.

// openDirect opens a relative path that stays in the workspace and has no symlink.
func (f *Files) openDirect(name string, flags int) (fd int, ok bool) {
	how := unix.OpenHow{Flags: uint64(flags | unix.O_CLOEXEC), Resolve: unix.RESOLVE_BENEATH | unix.RESOLVE_NO_SYMLINKS}
	top, err := f.top.SyscallConn()
	if err == nil {
		_ = top.Control(func(dir uintptr) {
			fd, err = unix.Openat2(int(dir), name, &how)
			ok = err == nil
		})
	}
	return fd, ok
}

// openToRead is openRegular for the agent's own read of a file's bytes. Until the file is closed, no agent writes it.
func (f *Files) openToRead(path string) (_ *reading, err error) {
	r := &reading{}
	if r.name, err = f.relative(path); err != nil {
		return nil, err
	}
	r.done = f.beginRead(r.name)
	if fd, ok := f.openDirect(r.name, readFlags); ok {
		var stat unix.Stat_t
		if unix.Fstat(fd, &stat) == nil && stat.Mode&unix.S_IFMT == unix.S_IFREG {
			return r.of(descriptor(fd), stat.Size), nil
		}
		_ = unix.Close(fd)
	}
	r.done()
	resolved, err := f.resolve(r.name)
	if err != nil {
		return nil, err
	}
	r.done = f.beginRead(resolved)
	file, info, err := f.openRegular(r.name)
	if err != nil {
		r.done()
		return nil, err
	}
	return r.of(file, info.Size()), nil
}

// reading is an open file. It ends at the size seen on opening, even if the file keeps growing.
type reading struct {
	*io.SectionReader
	name string
	file openFile
	done func()
}

type openFile interface {
	io.ReaderAt
	io.Closer
}

func (r *reading) of(file openFile, size int64) *reading {
	r.SectionReader, r.file = io.NewSectionReader(file, 0, size), file
	if size > MaxBytes {
		// Going through such a file may take too long to keep writers waiting.
		r.done()
		r.done = func() {}
	}
	return r
}

func (r *reading) close() {
	_ = r.file.Close()
	r.done()
}

// openToList opens the directory at a resolved path.
func (f *Files) openToList(resolved string) (*os.File, error) {
	if fd, ok := f.openDirect(resolved, listFlags); ok {
		return os.NewFile(uintptr(fd), resolved), nil
	}
	return f.root.OpenFile(resolved, listFlags, 0)
}

// descriptor is an open regular file. An os.File would spend two more system calls to learn that it cannot be polled.
type descriptor int

func (d descriptor) ReadAt(p []byte, offset int64) (read int, _ error) {
	for read < len(p) {
		switch n, err := unix.Pread(int(d), p[read:], offset+int64(read)); {
		case err == unix.EINTR:
		case err != nil:
			return read, err
		case n == 0:
			return read, io.EOF
		default:
			read += n
		}
	}
	return read, nil
}

func (d descriptor) Close() error { return unix.Close(int(d)) }
