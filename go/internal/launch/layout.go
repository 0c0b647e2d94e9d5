package launch

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

const (
	tempPath = "/tmp"
	// movedPrefix goes before each path below the host's /tmp. Mounted in a world's own /tmp, the workspace would be
	// lost to `rm -rf /tmp/*`, and a program could put a link in the way of a mount.
	movedPrefix = "/host"
	// pinsPath hides the mounts that pin folders.
	pinsPath = "/.pins"
)

// Layout is all that a World holds. Its paths are the host's, absolute and free of links.
type Layout struct {
	// Policy's paths keep their places, as Inside gives them. Without its Network, the world has only a loopback of its own.
	Policy
	// Seen are there too, but cannot be read.
	Seen []string
	// Sealed are read-only, though they lie in Write. What Write names inside one is not. Parents come first.
	Sealed []string
	// Pinned are folders that cannot be moved or removed.
	Pinned []string
	// Links are symbolic ones, each with its target. One that would lie in a folder of the host's, or hide one, is left out.
	Links map[string]string
	// Folders are there, if only empty.
	Folders []string
	// Temp is the folder that becomes /tmp, unless the policy has the host's.
	Temp string
	// Stores are mounted last, in their order.
	Stores []Store
	// Bounds give the size of /dev/shm, and the kernel's limit on threads.
	Bounds Bounds
}

// Store is a folder that commands can write, in the place of another.
type Store struct {
	Dir, At string
	// Seed, if set, shows through wherever Dir has nothing, and is never written. The kernel then needs Work, beside Dir.
	Seed, Work string
}

// Moved is the usual place of a path in a world: its own, unless it lies in /tmp.
func Moved(path string) string {
	if Within(path, tempPath) {
		return movedPrefix + path
	}
	return path
}

// Unmoved is the host's path for one that a command in a world has named.
func Unmoved(path string) string {
	if Within(path, movedPrefix+tempPath) {
		return strings.TrimPrefix(path, movedPrefix)
	}
	return path
}

func (l *Layout) ownTemp() bool {
	return !slices.Contains(l.Read, tempPath) && !slices.Contains(l.Write, tempPath)
}

// Inside is the place of a path in this world.
func (l *Layout) Inside(path string) string {
	if l.ownTemp() {
		return Moved(path)
	}
	return path
}

// TempDir is where commands find Temp.
func (l *Layout) TempDir() string {
	if l.ownTemp() {
		return tempPath
	}
	return l.Temp
}

func withinAny(path string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return Within(path, dir) })
}

// supplied reports whether a world has its own of a path.
func supplied(path string) bool {
	return Within(path, "/proc") || slices.Contains([]string{"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"}, path)
}

// binds lists the host's paths to mount, parents first.
func (l *Layout) binds() (paths []string) {
	for _, path := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(l.Read, l.Write, l.Seen)))) {
		covered := withinAny(path, paths) && (!slices.Contains(l.Write, path) || withinAny(filepath.Dir(path), l.Write))
		if !covered && !supplied(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// arguments are bubblewrap's for the file system. Each path is opened without following links, since a program may
// have swapped it for one, and is named by its place among files, which start at descriptor first.
func (l *Layout) arguments(first int) (args []string, files []*os.File) {
	bind := func(option, path, at string) {
		fd, err := unix.Openat2(unix.AT_FDCWD, path, &unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS})
		if err == nil {
			args, files = append(args, option, fmt.Sprint(first+len(files)), at), append(files, os.NewFile(uintptr(fd), path))
		}
	}
	args = []string{"--proc", "/proc", "--dev", "/dev", "--perms", "1777", "--size", fmt.Sprint(l.Bounds.Memory), "--tmpfs", "/dev/shm"}
	if l.ownTemp() {
		bind("--bind-fd", l.Temp, tempPath)
	}
	binds := l.binds()
	for _, path := range binds {
		switch writable := slices.Contains(l.Write, path); {
		case Within(path, "/dev") && writable:
			args = append(args, "--dev-bind-try", path, path)
		case writable:
			bind("--bind-fd", path, l.Inside(path))
		default:
			bind("--ro-bind-fd", path, l.Inside(path))
		}
	}
	for _, path := range l.Sealed {
		bind("--ro-bind-fd", path, l.Inside(path))
		for _, kept := range l.Write {
			if kept != path && Within(kept, path) {
				bind("--bind-fd", kept, l.Inside(kept))
			}
		}
	}
	// The kernel keeps a folder in place if anything is mounted on it, even in another view of its parent. A mount in the
	// usual view would also stop files from being renamed into the folder, or out of it.
	var viewed []string
	for _, path := range l.Pinned {
		if parent := filepath.Dir(path); !withinAny(parent, viewed) {
			bind("--ro-bind-fd", parent, pinsPath+parent)
			viewed = append(viewed, parent)
		}
		bind("--ro-bind-fd", path, pinsPath+path)
	}
	if len(l.Pinned) > 0 {
		args = append(args, "--tmpfs", pinsPath, "--remount-ro", pinsPath)
	}
	for _, store := range l.Stores {
		if store.Seed == "" {
			bind("--bind-fd", store.Dir, l.Inside(store.At))
		} else {
			args = append(args, "--overlay-src", store.Seed, "--overlay", store.Dir, store.Work, l.Inside(store.At))
		}
		binds = append(binds, store.At)
	}
	for _, folder := range l.Folders {
		if !withinAny(folder, binds) {
			args = append(args, "--dir", l.Inside(folder))
		}
	}
	for link, target := range l.Links {
		if !withinAny(link, binds) && !Within(link, "/dev") && !supplied(link) &&
			!slices.ContainsFunc(slices.Concat(binds, l.Folders), func(path string) bool { return Within(path, link) }) {
			args = append(args, "--symlink", l.Inside(target), l.Inside(link))
		}
	}
	if !slices.Contains(binds, "/dev") {
		args = append(args, "--remount-ro", "/dev")
	}
	return append(args, "--remount-ro", "/"), files
}

// policy is what Landlock holds commands to, inside the world.
func (l *Layout) policy() *Policy {
	p := &Policy{Network: l.Network, inWorld: true, Write: []string{l.TempDir(), "/dev/shm", "/dev/pts", "/dev/tty"}}
	for _, path := range l.Read {
		p.Read = append(p.Read, l.Inside(path))
	}
	for _, path := range l.Write {
		p.Write = append(p.Write, l.Inside(path))
	}
	for _, store := range l.Stores {
		p.Write = append(p.Write, l.Inside(store.At))
	}
	// Bundlers list each folder above a project. Landlock could not allow that without all the folders below.
	if !slices.ContainsFunc(l.Seen, func(path string) bool { info, err := os.Stat(path); return err == nil && info.IsDir() }) {
		p.list = []string{"/"}
	}
	return p
}

// signposts are the names in the host's /tmp under which the world has something.
func (l *Layout) signposts() (names []string) {
	paths := l.binds()
	for link := range l.Links {
		paths = append(paths, link)
	}
	for _, store := range l.Stores {
		paths = append(paths, store.At)
	}
	for _, path := range paths {
		if rest, below := strings.CutPrefix(path, tempPath+"/"); below && l.ownTemp() {
			name, _, _ := strings.Cut(rest, "/")
			names = append(names, name)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}
