package protect

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"example.com/gg/internal/base/disk"
	"example.com/gg/internal/workspace/checkout"
)

// A command can put a link anywhere at any moment, so nothing here follows one.

// maxHeldBytes bounds a file that is kept in memory.
const maxHeldBytes = 64 << 20

// stamp tells one version of an entry from another.
type stamp struct {
	inode, size            uint64
	born, changed, written int64
	links                  uint32
	mode                   uint16
}

func (s stamp) isLink() bool      { return s.mode&unix.S_IFMT == unix.S_IFLNK }
func (s stamp) isDir() bool       { return s.mode&unix.S_IFMT == unix.S_IFDIR }
func (s stamp) isFile() bool      { return s.mode&unix.S_IFMT == unix.S_IFREG }
func (s stamp) is(old stamp) bool { return s.inode == old.inode && s.born == old.born }

func stampAt(dir int, name string) (stamp, error) {
	var s unix.Statx_t
	err := unix.Statx(dir, name, unix.AT_SYMLINK_NOFOLLOW|unix.AT_EMPTY_PATH, unix.STATX_BASIC_STATS|unix.STATX_BTIME, &s)
	nanos := func(t unix.StatxTimestamp) int64 { return t.Sec*1e9 + int64(t.Nsec) }
	return stamp{s.Ino, s.Size, nanos(s.Btime), nanos(s.Ctime), nanos(s.Mtime), s.Nlink, s.Mode}, err
}

func open(path string, flags int) (int, error) {
	return unix.Openat2(unix.AT_FDCWD, path, &unix.OpenHow{Flags: uint64(flags | unix.O_CLOEXEC), Resolve: unix.RESOLVE_NO_SYMLINKS})
}

func byDescriptor(fd int) string { return fmt.Sprint("/proc/self/fd/", fd) }

// look is lstat for a path that passes through no link.
func look(path string) (stamp, error) {
	fd, err := open(path, unix.O_PATH|unix.O_NOFOLLOW)
	if err != nil {
		return stamp{}, err
	}
	defer unix.Close(fd)
	return stampAt(fd, "")
}

func exists(path string) bool { return unix.Lstat(path, new(unix.Stat_t)) == nil }

// list returns a folder's entries, in order.
func list(dir string) []fs.DirEntry {
	fd, err := open(dir, unix.O_PATH|unix.O_DIRECTORY)
	if err != nil {
		return nil
	}
	defer unix.Close(fd)
	entries, _ := os.ReadDir(byDescriptor(fd))
	return entries
}

func contents(path string) (string, error) {
	file, info, err := checkout.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if info.Size() > maxHeldBytes {
		return "", errNotKept
	}
	data := make([]byte, info.Size())
	n, err := io.ReadFull(file, data)
	if errors.Is(err, io.ErrUnexpectedEOF) || err == io.EOF {
		err = nil
	}
	return string(data[:n]), err
}

// text is what a file holds, or "".
func text(path string) string {
	data, _ := contents(path)
	return data
}

// node is an entry with a file's contents or a link's target. The zero node is one that is absent.
type node struct {
	stamp
	data string
	// unread says why data is not known.
	unread error
}

// load reads an entry, unless it is still as it was.
func load(path string, was node) node {
	found, err := look(path)
	n := node{stamp: found}
	switch {
	case err != nil:
		return node{}
	case found == was.stamp:
		return was
	case found.isLink():
		n.data, n.unread = os.Readlink(path)
	case found.isFile():
		n.data, n.unread = contents(path)
	}
	return n
}

func (n node) absent() bool { return n.mode == 0 }

func (n node) same(old node) bool {
	return n.mode == old.mode && n.data == old.data && (n.unread == nil && old.unread == nil || n.stamp == old.stamp)
}

// ground is a folder that commands can write. gg puts back what lies in it, but never the folder itself.
type ground string

// folder opens one, which it makes again if need be, in place of whatever has its name.
func (g ground) folder(path string) (int, error) {
	fd, err := open(path, unix.O_PATH|unix.O_DIRECTORY)
	if err != nil && path != string(g) && inside(path, string(g)) {
		var parent int
		if parent, err = g.folder(filepath.Dir(path)); err != nil {
			return -1, err
		}
		defer unix.Close(parent)
		_ = unix.Unlinkat(parent, filepath.Base(path), 0)
		_ = unix.Mkdirat(parent, filepath.Base(path), 0o777)
		fd, err = open(path, unix.O_PATH|unix.O_DIRECTORY)
	}
	if found, _ := stampAt(fd, ""); err == nil && found.mode&0o700 != 0o700 {
		_ = unix.Chmod(byDescriptor(fd), uint32(found.mode&0o7777|0o700))
	}
	return fd, err
}

// put makes an entry what n describes. A folder keeps what is in it.
func (g ground) put(path string, n node) error {
	switch {
	case n.unread != nil:
		return n.unread
	case n.isDir():
		fd, err := g.folder(path)
		if err != nil {
			return err
		}
		defer unix.Close(fd)
		return unix.Chmod(byDescriptor(fd), uint32(n.mode&0o7777))
	case n.isFile():
		return g.write(path, strings.NewReader(n.data), n.mode)
	case n.isLink():
		return g.replace(path, func(draft string) error { return os.Symlink(n.data, draft) })
	case n.absent():
		return g.beside(path, disk.RemoveAll)
	}
	return nil
}

func (g ground) write(path string, data io.Reader, mode uint16) error {
	return g.replace(path, func(draft string) error {
		file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, data)
		return errors.Join(err, file.Chmod(fs.FileMode(mode).Perm()), file.Close())
	})
}

func (g ground) replace(path string, draw func(draft string) error) error {
	return g.beside(path, func(name string) error {
		draft := filepath.Dir(name) + "/.gg-" + rand.Text() + ".lock"
		defer os.Remove(draft)
		if err := draw(draft); err != nil {
			return err
		}
		if found, err := os.Lstat(name); err == nil && found.IsDir() {
			_ = disk.RemoveAll(name)
		}
		return os.Rename(draft, name)
	})
}

// beside calls do with a name for path that goes by way of its open folder.
func (g ground) beside(path string, do func(name string) error) error {
	parent, err := g.folder(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer unix.Close(parent)
	return do(byDescriptor(parent) + "/" + filepath.Base(path))
}
