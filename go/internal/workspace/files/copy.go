package files

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Copy copies a file or a whole directory, with its modes, and makes the destination's parents. Symlinks inside a
// directory are copied as links. With overwrite, a directory is merged into one that exists.
func (f *Files) Copy(ctx context.Context, source, destination string, overwrite bool) error {
	return f.within(f.annexOf, source, func(host *Files, source string) error {
		name, resolved, info, err := host.stat(&source)
		if err != nil {
			return err
		}
		from := end{host, name, resolved}
		return f.changing(ctx, destination, func(host *Files, destination string) (err error) {
			to := end{files: host}
			if to.name, to.resolved, err = host.locate(destination); err != nil {
				return err
			}
			if err := cmp.Or(checkApart(from, to), checkKind(to, info)); err != nil {
				return err
			}
			if err := f.checkCopy(ctx, from, to); err != nil {
				return err
			}
			return copier{f, overwrite}.entry(ctx, from, to)
		})
	})
}

type copier struct {
	agent     *Files
	overwrite bool
}

func (c copier) entry(ctx context.Context, from, to end) error {
	source, err := from.files.root.Lstat(from.resolved)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return failure(from.name, err)
	}
	old, err := to.files.root.Lstat(to.resolved)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return errWrite(to.name, err)
	case old.IsDir() != source.IsDir():
		return errInTheWay(to.name, old.IsDir())
	case !c.overwrite:
		return errExists(to.name)
	case os.SameFile(old, source):
		return nil
	}
	switch source.Mode().Type() {
	case 0:
		return c.file(ctx, from, to)
	case fs.ModeDir:
		return c.directory(ctx, from, to, source.Mode().Perm(), old == nil)
	case fs.ModeSymlink:
		target, err := from.files.root.Readlink(from.resolved)
		if err == nil && old != nil {
			err = to.files.root.Remove(to.resolved)
		}
		if err == nil {
			err = to.files.root.Symlink(target, to.resolved)
		}
		if err != nil {
			return errWrite(to.name, err)
		}
		return nil
	}
	return errNotRegular(from.name, false)
}

func (c copier) file(ctx context.Context, from, to end) error {
	file, info, err := from.files.openRegular(from.resolved)
	if err != nil {
		return err
	}
	defer file.Close()
	t := &target{files: to.files, name: to.name, resolved: to.resolved}
	return t.hold(ctx, c.agent, func(t *target) error {
		if t.file != nil && !c.overwrite {
			return errExists(t.name)
		}
		mode := info.Mode().Perm()
		if err := t.put(ctx, io.NewSectionReader(file, 0, info.Size()), mode); err != nil {
			return err
		}
		if t.file != nil && t.info.Mode() == mode {
			return nil // It may be another user's, whose mode cannot be set.
		}
		if err := to.files.root.Chmod(to.resolved, mode); err != nil {
			return errChange("set the mode of", to.name, err)
		}
		return nil
	})
}

// directory takes a new directory away again if it cannot be filled, so that no part of a copy passes for all of it.
func (c copier) directory(ctx context.Context, from, to end, mode fs.FileMode, isNew bool) error {
	dir, err := from.files.openToList(from.resolved)
	if err != nil {
		return failure(from.name, err)
	}
	entries, err := readDir(ctx, dir)
	if err != nil {
		return failure(from.name, err)
	}
	root := to.files.root
	if isNew {
		if err := cmp.Or(root.MkdirAll(filepath.Dir(to.resolved), 0o777), root.Mkdir(to.resolved, 0o700)); err != nil {
			return errWrite(to.name, err)
		}
	}
	for _, entry := range entries {
		if err = c.entry(ctx, from.join(entry.Name), to.join(entry.Name)); err != nil {
			break
		}
	}
	if err == nil && isNew {
		err = root.Chmod(to.resolved, mode)
	}
	if err == nil {
		return nil
	}
	if isNew {
		_ = root.RemoveAll(to.resolved)
	}
	return errWrite(to.name, err)
}
