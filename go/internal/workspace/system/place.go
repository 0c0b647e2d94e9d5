package system

import (
	"cmp"
	"math/bits"
	"os"
	"path/filepath"
	"strconv"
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

// found is a descriptor that only refers to a file, and whether the guest may change that file.
type found struct {
	fd       int
	writable bool
}

// link is a path that leads to the very file of a descriptor.
func link(fd int) string { return "/proc/self/fd/" + strconv.Itoa(fd) }

const referring = unix.O_PATH | unix.O_CLOEXEC

// with runs use on the file at a place. Like WASI, it lets neither ".." nor a symlink lead above where the path starts.
func (s *System) with(at Place, use func(found) error) Errno {
	start, path, err := s.start(at)
	if err != nil {
		return errnoOf(err)
	}
	defer unix.Close(start.fd)
	if path == "" {
		return errnoOf(use(start))
	}
	how := unix.OpenHow{Flags: referring, Resolve: unix.RESOLVE_BENEATH | unix.RESOLVE_NO_MAGICLINKS}
	if !at.Follow {
		how.Flags |= unix.O_NOFOLLOW
	}
	fd, err := unix.Openat2(start.fd, path, &how)
	// The kernel asks for another try if anything was renamed while it followed "..".
	for tries := 0; (err == unix.EAGAIN || err == unix.EINTR) && tries < 100; tries++ {
		fd, err = unix.Openat2(start.fd, path, &how)
	}
	if err == unix.EXDEV {
		err = unix.EPERM
	}
	if err != nil {
		return errnoOf(err)
	}
	defer unix.Close(fd)
	return errnoOf(use(found{fd, start.writable}))
}

// start returns the directory or the open file that a place begins at, and the path from there.
func (s *System) start(at Place) (_ found, path string, err error) {
	path = files.Unspell(string(at.Path))
	if at.Open != 0 {
		open, err := s.findOpen(at.Open)
		return open, path, err
	}
	if path == "" {
		return found{}, "", unix.ENOENT
	}
	if !filepath.IsAbs(path) {
		path = strings.TrimSuffix(files.Unspell(string(at.Base)), "/") + "/" + path
	}
	i, rest := longest(len(s.mounts), func(i int) string { return s.mounts[i].Guest }, "/"+strings.TrimLeft(path, "/"))
	if i < 0 {
		return found{}, "", unix.ENOENT
	}
	fd, err := unix.Open(s.mounts[i].Host, referring|unix.O_DIRECTORY, 0)
	return found{fd, s.mounts[i].Writable}, rest, err
}

// longest returns the index of the longest of n directories that holds path, or -1, and the path from there.
func longest(n int, dir func(int) string, path string) (index int, rest string) {
	index = -1
	for i := range n {
		after, ok := strings.CutPrefix(path, strings.TrimSuffix(dir(i), "/"))
		if ok && (after == "" || after[0] == '/') && (index < 0 || len(dir(i)) > len(dir(index))) {
			index, rest = i, strings.TrimLeft(after, "/")
		}
	}
	return index, rest
}

// findOpen looks among the process's descriptors for the file that WASI knows by a number. The C API has no way to ask
// wasmtime for the descriptor of a resource.
func (s *System) findOpen(number uint64) (found, error) {
	if open, ok := s.tryOpen(s.lastOpen, number); ok {
		return open, nil
	}
	entries, err := os.ReadDir("/proc/self/fd")
	if err != nil {
		return found{}, err
	}
	for _, entry := range entries {
		fd, _ := strconv.Atoi(entry.Name())
		if open, ok := s.tryOpen(fd, number); ok {
			s.lastOpen = fd
			return open, nil
		}
	}
	return found{}, unix.EBADF
}

func (s *System) tryOpen(candidate int, number uint64) (_ found, ok bool) {
	matches := func(fd int) bool {
		var stat unix.Stat_t
		return unix.Fstat(fd, &stat) == nil && wasiNumber(stat.Dev, stat.Ino) == number
	}
	if !matches(candidate) {
		return found{}, false
	}
	// The candidate may be another thread's, and be closed at any moment. So what counts is a descriptor of our own.
	fd, err := unix.Open(link(candidate), referring, 0)
	if err != nil {
		return found{}, false
	}
	for _, mount := range s.mounts[len(s.roots):] {
		root, _ := filepath.EvalSymlinks(mount.Host)
		s.roots = append(s.roots, cmp.Or(root, mount.Host))
	}
	path, _ := os.Readlink(link(fd))
	if i, _ := longest(len(s.roots), func(i int) string { return s.roots[i] }, path); i >= 0 && path != "" && matches(fd) {
		return found{fd, s.mounts[i].Writable}, true
	}
	_ = unix.Close(fd)
	return found{}, false
}

// wasiNumber is the inode number that wasmtime makes up for a file: Rust's default hash, SipHash-1-3 with a key of
// zeros, of its device and its inode.
func wasiNumber(device, inode uint64) uint64 {
	v0, v1, v2, v3 := uint64(0x736f6d6570736575), uint64(0x646f72616e646f6d), uint64(0x6c7967656e657261), uint64(0x7465646279746573)
	round := func() {
		v0, v2 = v0+v1, v2+v3
		v1, v3 = bits.RotateLeft64(v1, 13)^v0, bits.RotateLeft64(v3, 16)^v2
		v0, v2 = bits.RotateLeft64(v0, 32)+v3, v2+v1
		v1, v3 = bits.RotateLeft64(v1, 17)^v2, bits.RotateLeft64(v3, 21)^v0
		v2 = bits.RotateLeft64(v2, 32)
	}
	for _, word := range [...]uint64{device, inode, 16 << 56} {
		v3 ^= word
		round()
		v0 ^= word
	}
	v2 ^= 0xff
	for range 3 {
		round()
	}
	return v0 ^ v1 ^ v2 ^ v3
}
