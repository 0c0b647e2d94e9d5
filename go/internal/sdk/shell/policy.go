package shell

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"example.com/gg/internal/launch"
)

var (
	system = []string{
		"/bin", "/sbin", "/lib", "/lib32", "/lib64", "/usr", "/opt", "/etc", "/proc", "/sys", "/nix/store", "/gnu/store",
		// This one is often a link into /run.
		"/etc/resolv.conf",
	}
	devices = []string{"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"}
)

// policy is what commands may reach. Its paths hold no links.
type policy struct {
	launch.Policy
	// theirs are the folders whose contents a program may have chosen.
	theirs []string
	// links are those on the way to its paths, each with where it leads.
	links map[string]string
	// seen are what git must find, though it cannot read them.
	seen []string
}

func newPolicy(options Options) *policy {
	write, read := []string{options.Dir, options.TempDir}, []string{options.Origin}
	for _, entry := range options.Confinement.AllowPaths {
		if path, readOnly := strings.CutSuffix(entry, launch.ReadOnlySuffix); readOnly {
			read = append(read, path)
		} else {
			write = append(write, path)
		}
	}
	home := realPath(os.Getenv("HOME"))
	gitDir, gitFiles, seen := repository(realPath(options.Dir), home)
	write, read = append(write, gitDir), append(read, gitFiles...)

	p := &policy{theirs: realPaths(append(write, options.Origin)), links: map[string]string{}, seen: seen}
	p.Network = options.Confinement.AllowNetwork && options.AskHost == nil
	p.Write = slices.Concat(devices, p.trusted(write))
	p.Read = p.trusted(read)
	p.Write, p.Read = p.belowRoot(p.Write), p.belowRoot(p.Read)
	for _, path := range p.trusted(system) {
		p.Read = append(p.Read, around(path, home)...)
	}
	p.addTools(p.toolchains(home))
	return p
}

// addTools lets commands read paths that the user's own settings name, unless one holds all of their files.
func (p *policy) addTools(paths []string) {
	home, temp := realPath(os.Getenv("HOME")), realPath(os.TempDir())
	for _, path := range p.fixed(paths) {
		if !launch.Within(home, path) && !launch.Within(temp, path) && !p.reads(path) {
			p.Read = append(p.Read, path)
		}
	}
}

// Reach lists the files and folders that a confined command may read, beside those that come with its workspace. They hold no links.
func Reach(confinement launch.Confinement) []string {
	p := newPolicy(Options{Confinement: confinement})
	return slices.Concat(p.Read, p.Write)
}

func (p *policy) reads(path string) bool { return withinAny(path, p.Read) || withinAny(path, p.Write) }

// pinned returns the policy for one command. At any moment a program could swap one of its paths for a link,
// so those are opened without following links and named by their descriptors, which release closes.
func (p *policy) pinned() (pinned *launch.Policy, release func()) {
	self, _ := os.Readlink("/proc/self")
	var open []int
	pin := func(paths []string) (names []string) {
		for _, path := range paths {
			if !withinAny(filepath.Dir(path), p.theirs) {
				names = append(names, path)
			} else if fd, err := unix.Openat2(unix.AT_FDCWD, path, &unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS}); err == nil {
				open, names = append(open, fd), append(names, fmt.Sprintf("/proc/%s/fd/%d", self, fd))
			}
		}
		return names
	}
	return &launch.Policy{Read: pin(p.Read), Write: pin(p.Write), Network: p.Network}, func() {
		for _, fd := range open {
			_ = unix.Close(fd)
		}
	}
}

// fixed is trusted, less the paths that a program could write. Nothing that lies there may decide the policy.
func (p *policy) fixed(paths []string) []string {
	return slices.DeleteFunc(p.trusted(paths), func(path string) bool { return withinAny(path, p.theirs) })
}

// trusted resolves paths, less those that follow a link that a program could have planted.
func (p *policy) trusted(paths []string) (kept []string) {
	for _, path := range paths {
		resolved, links := follow(path)
		if resolved != "" && !slices.ContainsFunc(links, func(link string) bool { return withinAny(link, p.theirs) }) {
			kept = append(kept, resolved)
			for _, link := range links {
				p.links[link] = realPath(link)
			}
		}
	}
	return kept
}

// follow resolves a path, and lists the links on the way. What does not exist gives "".
func follow(path string) (resolved string, links []string) {
	const maxLinks = 40
	if path == "" {
		return "", nil
	}
	path, _ = filepath.Abs(path)
	resolved = "/"
	for rest := strings.Split(path, "/"); len(rest) > 0; {
		next := filepath.Join(resolved, rest[0])
		rest = rest[1:]
		if target, err := os.Readlink(next); err == nil && len(links) < maxLinks {
			if links = append(links, next); filepath.IsAbs(target) {
				resolved = "/"
			}
			rest = append(strings.Split(target, "/"), rest...)
		} else if err == nil || !exists(next) {
			return "", nil
		} else {
			resolved = next
		}
	}
	return resolved, links
}

func realPath(path string) string {
	resolved, _ := follow(path)
	return resolved
}

func realPaths(paths []string) (resolved []string) {
	for _, path := range paths {
		if path = realPath(path); path != "" {
			resolved = append(resolved, path)
		}
	}
	return resolved
}

// belowRoot spells "/" as the folders in it, since a world has a root and devices of its own.
func (p *policy) belowRoot(paths []string) []string {
	if !slices.Contains(paths, "/") {
		return paths
	}
	entries, _ := os.ReadDir("/")
	for _, entry := range entries {
		if target := realPath("/" + entry.Name()); entry.Type()&os.ModeSymlink != 0 && target != "" {
			p.links["/"+entry.Name()] = target
		}
	}
	return append(around("/", "/dev"), slices.DeleteFunc(paths, func(path string) bool { return path == "/" })...)
}

// around covers all of dir but the folder hidden.
func around(dir, hidden string) (paths []string) {
	switch {
	case !launch.Within(hidden, dir):
		return []string{dir}
	case dir == hidden:
		return nil
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Type()&os.ModeSymlink == 0 {
			paths = append(paths, around(filepath.Join(dir, entry.Name()), hidden)...)
		}
	}
	return paths
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func withinAny(path string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return launch.Within(path, dir) })
}
