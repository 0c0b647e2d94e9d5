package system

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"example.com/gg/internal/wasm"
	"example.com/gg/internal/workspace/files"
)

const (
	referring   = unix.O_PATH | unix.O_CLOEXEC
	maxSymlinks = 40
)

// link is a path that leads to the very file of a descriptor.
func link(fd int) string { return "/proc/self/fd/" + strconv.Itoa(fd) }

// hostPath is where a descriptor's file is now. Policy goes by that, as a folder may have moved since it was opened.
func hostPath(fd int) (string, error) {
	path, err := os.Readlink(link(fd))
	if err != nil {
		return "", err.(*os.PathError).Err
	}
	return path, nil
}

// beneath opens a path. As in WASI, neither ".." nor a symlink may lead above where it starts.
func beneath(dir int, path string, flags int) (int, error) {
	how := unix.OpenHow{Flags: uint64(flags | unix.O_CLOEXEC), Resolve: unix.RESOLVE_BENEATH | unix.RESOLVE_NO_MAGICLINKS}
	if flags&unix.O_CREAT != 0 {
		how.Mode = 0o666
	}
	fd, err := unix.Openat2(dir, path, &how)
	// The kernel asks for another try if anything was renamed while it followed "..".
	for tries := 0; (err == unix.EAGAIN || err == unix.EINTR) && tries < 100; tries++ {
		fd, err = unix.Openat2(dir, path, &how)
	}
	if err == unix.EXDEV {
		err = unix.EPERM
	}
	return fd, err
}

// entry is a name in a folder that is held open, so that no swap of a link can part what was admitted from what is done.
type entry struct {
	dir int
	// name keeps the slashes that ended the path, and host does not.
	name, host string
	// kind is the file's type. It is 0 if there is none, and missing then says why.
	kind    uint32
	missing error
}

// withEntry runs use on the entry that a path names, or with follow on the one that a symlink there leads to.
func withEntry(at wasm.Path, follow bool, use func(entry) error) error {
	path := files.Unspell(at.Name)
	for range maxSymlinks {
		parent, base := filepath.Split(strings.TrimRight(path, "/"))
		name := path[len(parent):]
		if base == "" || base == ".." {
			parent, base, name = path, ".", "."
		} else if parent == "" {
			parent = "./"
		}
		dir, err := beneath(at.Dir, parent, referring|unix.O_DIRECTORY)
		if err != nil {
			return err
		}
		defer unix.Close(dir)
		var stat unix.Stat_t
		missing := unix.Fstatat(dir, base, &stat, unix.AT_SYMLINK_NOFOLLOW)
		if kind := stat.Mode & unix.S_IFMT; !follow || kind != unix.S_IFLNK {
			host, err := hostPath(dir)
			if err != nil {
				return err
			}
			return use(entry{dir, name, filepath.Join(host, base), kind, missing})
		}
		target, err := readLink(dir, base)
		if err != nil {
			return err
		}
		if path = parent + target + name[len(base):]; filepath.IsAbs(target) {
			return unix.EPERM
		}
	}
	return unix.ELOOP
}

func readLink(dir int, name string) (string, error) {
	target := make([]byte, unix.PathMax)
	n, err := unix.Readlinkat(dir, name, target)
	return string(target[:max(n, 0)]), err
}
