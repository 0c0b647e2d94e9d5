package system

import (
	"fmt"
	"hash/maphash"
	"strings"

	"golang.org/x/sys/unix"

	"example.com/gg/internal/wasm"
	"example.com/gg/internal/workspace/files"
)

// MaxOpenFiles is how many files and directories a guest may have open, beside its mounts.
const MaxOpenFiles = 1024

// impatient makes opening a FIFO or a device return at once.
const impatient = unix.O_NONBLOCK | unix.O_NOCTTY

// openFile is a descriptor that the engine has.
type openFile struct {
	// number is what Number last said of it.
	number int64
	// written is the host's path for a file that was opened to be changed, and own says that it was in Temp.
	written string
	own     bool
}

// hand counts a descriptor that goes to the engine.
func (s *System) hand(fd int, file openFile) int {
	s.open[fd] = &file
	return fd
}

func (s *System) checkOpenFiles() error {
	if len(s.open) >= MaxOpenFiles+len(s.Mounts) {
		return &wasm.Trap{Words: fmt.Sprintf("too many files are open: the limit is %d", MaxOpenFiles)}
	}
	return nil
}

// Mount is part of wasm.FileSystem.
func (s *System) Mount(index int) (fd int, name string, err error) {
	if index >= len(s.Mounts) {
		return 0, "", unix.ENOENT
	}
	if err := s.checkOpenFiles(); err != nil {
		return 0, "", err
	}
	mount := s.Mounts[index]
	if fd, err = unix.Open(mount.Host, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0); err != nil {
		return 0, "", fmt.Errorf("cannot open the directory %s for the guest: %w", mount.Host, err)
	}
	return s.hand(fd, openFile{}), files.Spell(mount.Guest), nil
}

// Open is part of wasm.FileSystem.
func (s *System) Open(at wasm.Path, flags int) (fd int, err error) {
	if flags&unix.O_PATH != 0 {
		if fd, err = s.find(at.Dir, files.Unspell(at.Name), flags); err != nil {
			return 0, err
		}
		return s.hand(fd, openFile{}), nil
	}
	if err := s.checkOpenFiles(); err != nil {
		return 0, err
	}
	if flags&(unix.O_ACCMODE|unix.O_CREAT|unix.O_TRUNC) == unix.O_RDONLY {
		fd, err = s.openToRead(at.Dir, files.Unspell(at.Name), flags)
	} else {
		// An exclusive open follows no link.
		follow := flags&unix.O_NOFOLLOW == 0 && flags&(unix.O_CREAT|unix.O_EXCL) != unix.O_CREAT|unix.O_EXCL
		err = withEntry(at, follow, func(e entry) (err error) {
			fd, err = s.openToWrite(e, flags)
			return err
		})
	}
	if err == unix.EMFILE || err == unix.ENFILE { // WASI has no word for either
		err = &wasm.Trap{Words: "too many files are open in gg's process, or on this machine"}
	}
	return fd, err
}

// find opens a path for a guest that is to learn what is there, or that nothing is.
func (s *System) find(dir int, path string, flags int) (int, error) {
	fd, err := beneath(dir, path, flags)
	if err != nil {
		return 0, s.failed(dir, path, err)
	}
	if err := s.reading(Stat, fd, ""); err != nil {
		_ = unix.Close(fd)
		return 0, err
	}
	return fd, nil
}

func (s *System) openToRead(dir int, path string, flags int) (int, error) {
	fd, err := beneath(dir, path, flags|impatient)
	if err != nil {
		return 0, s.failed(dir, path, err)
	}
	var stat unix.Stat_t
	if err = unix.Fstat(fd, &stat); err == nil && stat.Mode&unix.S_IFMT == unix.S_IFDIR {
		// Whoever may list a folder may open it.
		if granted, _ := s.Gate.Standing(List); !granted {
			err = s.reading(Stat, fd, "")
		}
	} else if err == nil {
		err = s.reading(Read, fd, "")
		if host, _ := hostPath(fd); err == nil && !s.own(host) {
			s.Workspace.NoteRead(host)
		}
	}
	if err != nil {
		_ = unix.Close(fd)
		return 0, err
	}
	return s.hand(fd, openFile{}), nil
}

func (s *System) openToWrite(e entry, flags int) (int, error) {
	exists, creates, truncates := e.kind != 0, flags&unix.O_CREAT != 0, flags&unix.O_TRUNC != 0
	c := change{action: Write, path: e.host}
	switch {
	case !exists && !creates:
		return 0, s.pointless(e, e.missing)
	case creates && strings.HasSuffix(e.name, "/"):
		return 0, unix.EISDIR
	case exists && creates && flags&unix.O_EXCL != 0:
		return 0, s.pointless(e, unix.EEXIST)
	case e.kind == unix.S_IFDIR:
		return 0, s.pointless(e, unix.EISDIR)
	case exists && truncates:
		c.objection = s.Workspace.CheckCurrent(e.host, s.name(e.host))
	case exists:
		c.action = Edit
	}
	reads := exists && !truncates && flags&unix.O_ACCMODE != unix.O_WRONLY
	if reads {
		if err := s.reading(Read, e.dir, e.name); err != nil {
			return 0, err
		}
	}
	fd := -1
	open := func() (err error) {
		fd, err = beneath(e.dir, e.name, flags|impatient|unix.O_NOFOLLOW)
		return err
	}
	var err error
	if exists {
		err = s.changing(c, open)
	} else {
		// A file that has appeared meanwhile was not admitted for reading.
		if !truncates && !s.free(Read) {
			flags |= unix.O_EXCL
		}
		err = s.making(c, open)
	}
	if err != nil {
		_ = unix.Close(fd)
		return 0, err
	}
	if reads && !s.own(e.host) {
		s.Workspace.NoteRead(e.host)
	}
	return s.hand(fd, openFile{written: e.host, own: s.own(e.host)}), nil
}

// pointless fails a change that cannot be made, without a question about it. The errno tells as much as a Stat.
func (s *System) pointless(e entry, errno error) error {
	// Making a file's parents comes with writing it.
	if granted, _ := s.Gate.Standing(Write); granted {
		return errno
	}
	return s.failed(e.dir, e.name, errno)
}

// Closing is part of wasm.FileSystem.
func (s *System) Closing(fd int) {
	// Another agent may have read half of it.
	if file := s.open[fd]; file.written != "" && !file.own {
		s.Workspace.NoteChange(file.written)
	}
	delete(s.open, fd)
}

var numberSeed = maphash.MakeSeed()

// Number is part of wasm.FileSystem.
func (s *System) Number(fd int) (int64, error) {
	var stat unix.Stat_t
	if err := unix.Fstat(fd, &stat); err != nil {
		return 0, err
	}
	s.open[fd].number = int64(maphash.Comparable(numberSeed, [2]uint64{stat.Dev, stat.Ino})>>1 | 1)
	return s.open[fd].number, nil
}

// ReadLink is part of wasm.FileSystem.
func (s *System) ReadLink(fd int) (string, error) {
	target, err := readLink(fd, "")
	if err == unix.ENOENT { // as the kernel says it of a descriptor that is no link
		err = unix.EINVAL
	}
	return files.Spell(target), err
}

// Listing is part of wasm.FileSystem.
func (s *System) Listing(fd int) error { return s.reading(List, fd, "") }

// Writing is part of wasm.FileSystem.
func (s *System) Writing(fd int, size int64) error {
	s.written = fd
	if file := s.open[fd]; file != nil && file.own {
		return s.charge(size)
	}
	return nil
}
