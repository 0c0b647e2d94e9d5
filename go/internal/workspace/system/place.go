package system

import (
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"example.com/gg/internal/workspace/files"
)

// Place is the WIT record of that name.
type Place struct {
	Open       uint64
	Base, Path []byte
	Follow     bool
}

// with runs use on a descriptor for the file at a place.
func (s *System) with(at Place, use func(fd int) error) (Errno, error) {
	path, start := files.Unspell(string(at.Path)), -1
	if at.Open != 0 {
		for fd, file := range s.open {
			if uint64(file.number) == at.Open {
				start = fd
			}
		}
		if start < 0 {
			return told(unix.EBADF)
		} else if path == "" {
			return told(use(start))
		}
	} else {
		var err error
		if start, path, err = s.openMount(files.Unspell(string(at.Base)), path); err != nil {
			return told(err)
		}
		defer unix.Close(start)
	}
	flags := referring
	if !at.Follow {
		flags |= unix.O_NOFOLLOW
	}
	fd, err := s.find(start, path, flags)
	if err != nil {
		return told(err)
	}
	defer unix.Close(fd)
	return told(use(fd))
}

// openMount opens the deepest mount that holds a path, and returns the path from there.
func (s *System) openMount(base, path string) (fd int, rest string, err error) {
	if path == "" {
		return 0, "", unix.ENOENT
	}
	if !filepath.IsAbs(path) {
		path = strings.TrimSuffix(base, "/") + "/" + path
	}
	var deepest Mount
	for _, mount := range s.Mounts {
		after, ok := strings.CutPrefix("/"+strings.TrimLeft(path, "/"), strings.TrimSuffix(mount.Guest, "/"))
		if ok && (after == "" || after[0] == '/') && len(mount.Guest) > len(deepest.Guest) {
			deepest, rest = mount, "./"+strings.TrimLeft(after, "/")
		}
	}
	fd, err = unix.Open(deepest.Host, referring|unix.O_DIRECTORY, 0)
	return fd, rest, err
}
