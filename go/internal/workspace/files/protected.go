package files

import (
	"cmp"
	"context"
	"io/fs"
)

// CheckProtected refuses a change to a protected path. hostPath is absolute and free of links but for its last part, and
// need not exist. With whole, the entry is removed, moved away or replaced, with all that is below it. Otherwise it is made,
// or its contents or mode change. The place that a move or a link fills must pass both ways.
func (f *Files) CheckProtected(hostPath string, whole bool) error {
	if f.protected == nil {
		return nil
	}
	return f.protected.Check(hostPath, whole)
}

func (f *Files) checkReplaced(to end) error {
	return cmp.Or(f.CheckProtected(to.hostPath(), true), f.CheckProtected(to.hostPath(), false))
}

// checkMade is for a directory that is left as it is if it exists.
func (f *Files) checkMade(dir end) error {
	if info, err := dir.files.root.Lstat(dir.resolved); err == nil && info.IsDir() {
		return nil
	}
	return f.CheckProtected(dir.hostPath(), false)
}

// checkCopy checks all that a copy would write, before any of it is. What cannot be read, the copy itself reports.
func (f *Files) checkCopy(ctx context.Context, from, to end) error {
	source, err := from.files.root.Lstat(from.resolved)
	switch {
	case err != nil || f.protected == nil:
		return nil
	case source.Mode()&fs.ModeSymlink != 0:
		return f.checkReplaced(to)
	case !source.IsDir():
		return f.CheckProtected(to.hostPath(), false)
	}
	if err := f.checkMade(to); err != nil {
		return err
	}
	dir, err := from.files.openToList(from.resolved)
	if err != nil {
		return nil
	}
	entries, _ := readDir(ctx, dir)
	for _, entry := range entries {
		if err := f.checkCopy(ctx, from.join(entry.Name), to.join(entry.Name)); err != nil {
			return err
		}
	}
	return ctx.Err()
}
