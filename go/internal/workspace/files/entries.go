package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// Mode is a file's permission bits.
type Mode uint32

func (m Mode) String() string { return fmt.Sprintf("%O", uint32(m)) }

// FileStat describes what a path leads to. For a symlink that leads nowhere in the workspace, it describes the link.
type FileStat struct {
	Kind EntryKind
	Size uint64
	Mode Mode
	// Modified is in seconds since 1970.
	Modified float64
	// LinkTarget is set if the path itself is a symlink.
	LinkTarget *string
}

// Stat describes a file or a directory.
func (f *Files) Stat(_ context.Context, path string) (stat FileStat, _ error) {
	err := f.within(f.annexOf, path, func(host *Files, path string) error {
		name, entry, info, err := host.lstat(path)
		if err != nil {
			return err
		}
		if info.Mode()&fs.ModeSymlink != 0 {
			target, err := host.root.Readlink(entry)
			if err != nil {
				return failure(name, err)
			}
			stat.LinkTarget = new(Spell(target))
			if _, _, followed, err := host.stat(&path); err == nil {
				info = followed
			}
		}
		stat.Kind, stat.Size, stat.Mode = kindOf(info.Mode()), uint64(info.Size()), Mode(info.Mode().Perm())
		stat.Modified = float64(info.ModTime().UnixMicro()) / 1e6
		return nil
	})
	return stat, err
}

// lstat is stat for a name itself.
func (f *Files) lstat(path string) (name, resolved string, info fs.FileInfo, err error) {
	if name, resolved, err = f.locateEntry(path); err != nil {
		return "", "", nil, err
	}
	if info, err = f.root.Lstat(resolved); err != nil {
		return "", "", nil, failure(name, err)
	}
	return name, resolved, info, nil
}

// changing is within for an operation that writes.
func (f *Files) changing(ctx context.Context, path string, change func(*Files, string) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return f.within(f.writableAnnexOf, path, change)
}

// MakeDir makes a directory and its parents, unless they are there.
func (f *Files) MakeDir(ctx context.Context, path string) error {
	return f.changing(ctx, path, func(host *Files, path string) error {
		name, resolved, err := host.locate(path)
		if err != nil {
			return err
		}
		if err := f.checkMade(end{host, name, resolved}); err != nil {
			return err
		}
		if err := host.root.MkdirAll(resolved, 0o777); errors.Is(err, fs.ErrExist) {
			return errInTheWay(name, false)
		} else if err != nil {
			return errChange("make", name, err)
		}
		return nil
	})
}

// SetMode sets the permission bits. A directory keeps its other bits, as under chmod.
func (f *Files) SetMode(ctx context.Context, path string, mode Mode) error {
	if mode > Mode(fs.ModePerm) {
		return errBadMode(uint32(mode))
	}
	return f.changing(ctx, path, func(host *Files, path string) error {
		name, resolved, info, err := host.stat(&path)
		if err != nil {
			return err
		}
		if err := f.CheckProtected(host.hostPath(resolved), false); err != nil {
			return err
		}
		var kept fs.FileMode
		if info.IsDir() {
			kept = info.Mode() &^ fs.ModePerm
		}
		// A write that has begun would put the old mode back.
		defer hold(host.hostPath(resolved))()
		if err := host.root.Chmod(resolved, kept|fs.FileMode(mode)); err != nil {
			return errChange("set the mode of", name, err)
		}
		return nil
	})
}

// Remove removes a file, a symlink or an empty directory, or with recursive any directory.
func (f *Files) Remove(ctx context.Context, path string, recursive bool) error {
	return f.changing(ctx, path, func(host *Files, path string) error {
		name, resolved, _, err := host.lstat(path)
		if err != nil {
			return err
		} else if resolved == "." {
			return errRoot()
		}
		if err := f.CheckProtected(host.hostPath(resolved), true); err != nil {
			return err
		}
		remove := host.root.Remove
		if recursive {
			remove = host.root.RemoveAll
		}
		if err := f.change(func() error { return remove(resolved) }, host.hostPath(resolved)); errors.Is(err, syscall.ENOTEMPTY) && !recursive {
			return errNotEmpty(name)
		} else if err != nil {
			return errChange("remove", name, err)
		}
		return nil
	})
}

// end is one end of a move or a copy.
type end struct {
	files          *Files
	name, resolved string
}

func (e end) hostPath() string { return e.files.hostPath(e.resolved) }

func (e end) join(name string) end {
	return end{e.files, filepath.Join(e.name, name), filepath.Join(e.resolved, name)}
}

// checkApart refuses a destination that is its source, or lies in it.
func checkApart(from, to end) error {
	if _, inside := below(to.hostPath(), from.hostPath()); inside {
		return errIntoItself(from.name, to.name)
	}
	return nil
}

// Move gives a file, a symlink or a directory another path, and makes that one's parents. No directory is overwritten.
func (f *Files) Move(ctx context.Context, source, destination string, overwrite bool) error {
	return f.changing(ctx, source, func(host *Files, source string) error {
		name, resolved, info, err := host.lstat(source)
		if err != nil {
			return err
		} else if resolved == "." {
			return errRoot()
		}
		from := end{host, name, resolved}
		return f.changing(ctx, destination, func(host *Files, destination string) (err error) {
			to := end{files: host}
			if to.name, to.resolved, err = host.locateEntry(destination); err != nil {
				return err
			}
			if err := cmp.Or(checkApart(from, to), checkKind(to, info), f.CheckProtected(from.hostPath(), true), f.checkReplaced(to)); err != nil {
				return err
			}
			if err := f.change(func() error { return move(from, to, info, overwrite) }, from.hostPath(), to.hostPath()); err != nil {
				return errChange("move", from.name, err)
			}
			return nil
		})
	})
}

// checkKind refuses a destination that is spelled as a directory, for a source that is none.
func checkKind(to end, source fs.FileInfo) error {
	if strings.HasSuffix(to.name, "/") && !source.IsDir() {
		return errInTheWay(to.name, true)
	}
	return nil
}

func move(from, to end, source fs.FileInfo, overwrite bool) error {
	switch old, err := to.files.root.Lstat(to.resolved); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case old.IsDir() || source.IsDir():
		return errInTheWay(to.name, old.IsDir())
	case !overwrite:
		return errExists(to.name)
	case os.SameFile(old, source):
		// Between two links to one file, a rename does nothing.
		return from.files.root.Remove(from.resolved)
	case old.Mode().IsRegular():
		if err := unix.Faccessat(unix.AT_FDCWD, to.hostPath(), unix.W_OK, unix.AT_EACCESS); err != nil {
			return errWrite(to.name, err)
		}
	}
	if err := to.files.root.MkdirAll(filepath.Dir(to.resolved), 0o777); err != nil {
		return err
	}
	var parents [2]int
	for i, e := range []end{from, to} {
		dir, err := e.files.root.OpenFile(filepath.Dir(e.resolved), listFlags, 0)
		if err != nil {
			return err
		}
		defer dir.Close()
		parents[i] = int(dir.Fd())
	}
	return unix.Renameat(parents[0], filepath.Base(from.resolved), parents[1], filepath.Base(to.resolved))
}
