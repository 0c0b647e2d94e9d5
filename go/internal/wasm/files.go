package wasm

// #include "bridge.h"
import "C"

import (
	"errors"
	"math"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Path is a name, from an open directory.
type Path struct {
	Dir  int
	Name string
}

// FileSystem decides all that a guest does with files. Its descriptors are the process's own, and the engine reads, writes and
// closes those that it is given. A unix.Errno goes to the guest, and any other error stops it.
type FileSystem interface {
	// Mount opens one of the directories that the guest starts with, or fails with ENOENT past the last.
	Mount(index int) (fd int, name string, err error)
	// Open takes Linux's flags. With O_PATH, the guest only learns what the file is.
	Open(at Path, flags int) (fd int, err error)
	// Closing comes before the engine closes a descriptor, unless the guest has ended.
	Closing(fd int)
	// Number tells a file from every other. It is positive.
	Number(fd int) (int64, error)
	ReadLink(fd int) (string, error)
	// Listing and Writing come before the engine does so.
	Listing(fd int) error
	Writing(fd int, size int64) error
	MakeDir(at Path) error
	Remove(at Path, dir bool) error
	Rename(from, to Path) error
	Symlink(target string, at Path) error
	Link(from, to Path, follow bool) error
	// SetTimes takes an empty name for the open file itself.
	SetTimes(at Path, follow bool, times []unix.Timespec) error
}

func (l *links) ownFiles() error {
	var version C.wasm_name_t
	setName(&version, wasiVersion)
	defer C.wasm_byte_vec_delete(&version)
	return takeError(C.gg_own_files(l.ptr, &version))
}

//export ggFile
func ggFile(guest C.uintptr_t, request *C.gg_file_request_t) C.int64_t {
	g := guestOf(guest)
	var result int64
	goesOn := g.enterHost(func() (err error) {
		result, err = serveFile(g.files, request)
		if errno, told := err.(unix.Errno); told {
			result, err = -int64(errno), nil
		}
		return err
	})
	if !goesOn {
		return math.MinInt64
	}
	return C.int64_t(result)
}

func serveFile(files FileSystem, r *C.gg_file_request_t) (int64, error) {
	if files == nil {
		return 0, unix.ENOENT
	}
	at, to := Path{int(r.file), string(bytesOf(&r.path))}, Path{int(r.to_file), string(bytesOf(&r.to_path))}
	follow := r.flags&unix.O_NOFOLLOW == 0
	switch r.call {
	case C.GG_MOUNT:
		fd, name, err := files.Mount(int(r.size))
		copy(bytesOf(&r.answer), name)
		return int64(fd), err
	case C.GG_OPEN:
		fd, err := files.Open(at, int(r.flags))
		return int64(fd), err
	case C.GG_CLOSE:
		files.Closing(at.Dir)
		return 0, nil
	case C.GG_NUMBER:
		return files.Number(at.Dir)
	case C.GG_READ_LINK:
		target, err := files.ReadLink(at.Dir)
		copy(bytesOf(&r.answer), target)
		return 0, err
	case C.GG_LIST:
		return 0, files.Listing(at.Dir)
	case C.GG_WRITE:
		return 0, files.Writing(at.Dir, int64(r.size))
	case C.GG_MAKE_DIR:
		return 0, files.MakeDir(at)
	case C.GG_REMOVE_DIR, C.GG_UNLINK:
		return 0, files.Remove(at, r.call == C.GG_REMOVE_DIR)
	case C.GG_RENAME:
		return 0, files.Rename(at, to)
	case C.GG_SYMLINK:
		return 0, files.Symlink(at.Name, to)
	case C.GG_LINK:
		return 0, files.Link(at, to, follow)
	case C.GG_SET_TIMES:
		return 0, files.SetTimes(at, follow, unsafe.Slice((*unix.Timespec)(unsafe.Pointer(&r.times)), 2))
	}
	return 0, errors.New("the engine made an unknown request about a file")
}

// bytesOf takes a pointer, since the address of an empty text is not one that Go's stack may hold.
func bytesOf(text *C.gg_text_t) []byte {
	if text.size == 0 {
		return nil
	}
	return unsafe.Slice((*byte)(text.data), text.size)
}
