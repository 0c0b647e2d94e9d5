package system

import (
	"strings"

	"golang.org/x/sys/unix"

	"example.com/gg/internal/wasm"
	"example.com/gg/internal/workspace/files"
)

// making is changing, for a change that adds an entry at its path.
func (s *System) making(c change, apply func() error) error {
	if s.own(c.path) {
		if err := s.charge(leastEntry); err != nil {
			return err
		}
	}
	err := s.changing(c, apply)
	if err == nil && c.action != Link {
		s.made = c.path
	}
	return err
}

// MakeDir is part of wasm.FileSystem.
func (s *System) MakeDir(at wasm.Path) error {
	return withEntry(at, false, func(e entry) error {
		if e.kind != 0 {
			return s.pointless(e, unix.EEXIST)
		}
		return s.making(change{action: MakeDir, path: e.host}, func() error { return unix.Mkdirat(e.dir, e.name, 0o777) })
	})
}

// Remove is part of wasm.FileSystem.
func (s *System) Remove(at wasm.Path, dir bool) error {
	return withEntry(at, false, func(e entry) error {
		flags := 0
		switch isDir := e.kind == unix.S_IFDIR; {
		case e.kind == 0:
			return s.pointless(e, e.missing)
		case isDir && !dir:
			return s.pointless(e, unix.EISDIR)
		case dir && !isDir:
			return s.pointless(e, unix.ENOTDIR)
		case dir:
			flags = unix.AT_REMOVEDIR
		}
		return s.changing(change{action: Remove, path: e.host, whole: true}, func() error { return unix.Unlinkat(e.dir, e.name, flags) })
	})
}

// withEntries is withEntry for two paths, of which the first must exist.
func (s *System) withEntries(from, to wasm.Path, follow bool, use func(from, to entry) error) error {
	return withEntry(from, follow, func(from entry) error {
		return withEntry(to, false, func(to entry) error {
			if from.kind == 0 {
				return s.pointless(from, from.missing)
			}
			return use(from, to)
		})
	})
}

// Rename is part of wasm.FileSystem.
func (s *System) Rename(from, to wasm.Path) error {
	return s.withEntries(from, to, false, func(from, to entry) error {
		if s.own(to.host) && !s.own(from.host) {
			// There it could be read unasked. The library copies it instead.
			if !s.free(Read) || !s.free(List) {
				return unix.EXDEV
			}
			s.room = 0
		}
		return s.changing(change{action: Move, path: from.host, to: to.host, whole: true}, func() error {
			return unix.Renameat(from.dir, from.name, to.dir, to.name)
		})
	})
}

// Link is part of wasm.FileSystem.
func (s *System) Link(from, to wasm.Path, follow bool) error {
	// With a slash at its end, the kernel would follow a link.
	return s.withEntries(from, to, follow || strings.HasSuffix(from.Name, "/"), func(from, to entry) error {
		switch {
		case to.kind != 0:
			return s.pointless(to, unix.EEXIST)
		case s.own(from.host) != s.own(to.host): // the name in Temp would be a way round the gate
			return unix.EXDEV
		}
		// A second name would be a way to change the file.
		c := change{action: Link, path: to.host, to: from.host, whole: true}
		if !s.own(from.host) {
			c.objection = s.Workspace.CheckProtected(from.host, false)
		}
		return s.making(c, func() error {
			return unix.Linkat(from.dir, from.name, to.dir, to.name, 0)
		})
	})
}

// Symlink is part of wasm.FileSystem. As in WASI, no target is absolute.
func (s *System) Symlink(target string, at wasm.Path) error {
	if len(target) > 0 && target[0] == '/' {
		return unix.EPERM
	}
	return withEntry(at, false, func(e entry) error {
		if e.kind != 0 {
			return s.pointless(e, unix.EEXIST)
		}
		return s.making(change{action: Link, path: e.host, target: target, whole: true}, func() error {
			return unix.Symlinkat(files.Unspell(target), e.dir, e.name)
		})
	})
}

// SetTimes is part of wasm.FileSystem.
func (s *System) SetTimes(at wasm.Path, follow bool, times []unix.Timespec) error {
	if at.Name == "" {
		host, err := hostPath(at.Dir)
		if err != nil {
			return err
		}
		return s.changing(change{action: SetTimes, path: host}, func() error { return unix.UtimesNanoAt(unix.AT_FDCWD, link(at.Dir), times, 0) })
	}
	return withEntry(at, follow, func(e entry) error {
		if e.kind == 0 {
			return s.pointless(e, e.missing)
		}
		return s.changing(change{action: SetTimes, path: e.host}, func() error {
			// With a slash at its end, the kernel would follow a link.
			return unix.UtimesNanoAt(e.dir, strings.TrimRight(e.name, "/"), times, unix.AT_SYMLINK_NOFOLLOW)
		})
	})
}
