package files

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// folder is an open directory in a walk. Opening entries through it keeps their cost independent of depth.
type folder struct {
	files *Files
	root  *os.Root
	// path is relative to the workspace.
	path string
	rules
	// everything marks a walk that reads no ignore file.
	everything bool
	// entries are those that are not ignored, and ignored are the rest. Both are in no order.
	entries []DirEntry
	ignored []DirEntry
}

// startWalk opens a resolved directory under the ignore files above it. It is opened even if they exclude it.
func (f *Files) startWalk(ctx context.Context, resolved string) (*folder, error) {
	workspace := folder{files: f, root: f.root, path: ".", rules: f.rulesAbove(ctx)}
	if resolved != "." {
		above := "."
		for name := range strings.SplitSeq(resolved, "/") {
			workspace.add(ctx, f, above, func(string) bool { return true })
			above = filepath.Join(above, name)
		}
	}
	return workspace.open(ctx, resolved, false)
}

// startWholeWalk is startWalk for a walk that ignores nothing but .git.
func (f *Files) startWholeWalk(ctx context.Context, resolved string) (*folder, error) {
	workspace := folder{files: f, root: f.root, path: ".", everything: true}
	return workspace.open(ctx, resolved, false)
}

// enter opens a directory in d. The caller closes it.
func (d *folder) enter(ctx context.Context, name string) (*folder, error) {
	return d.open(ctx, name, d.excludes(filepath.Join(d.files.dir, d.path, name), true))
}

func (d *folder) open(ctx context.Context, name string, onlyTracked bool) (*folder, error) {
	dir, err := d.root.OpenFile(name, listFlags, 0)
	if err != nil {
		return nil, err
	}
	entries, err := readDir(ctx, dir)
	if err != nil {
		return nil, err
	}
	inner := &folder{files: d.files, path: d.join(name), rules: d.rules, everything: d.everything}
	if inner.onlyTracked = onlyTracked; !d.everything {
		inner.add(ctx, d.files, inner.path, func(name string) bool {
			return slices.ContainsFunc(entries, func(e DirEntry) bool { return e.Name == name })
		})
	}
	onHost := strings.TrimSuffix(filepath.Join(d.files.dir, inner.path), "/") + "/"
	for _, entry := range entries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if entry.Name != ".git" && !inner.hides(onHost+entry.Name, entry.Kind == KindDirectory) {
			inner.entries = append(inner.entries, entry)
		} else {
			inner.ignored = append(inner.ignored, entry)
		}
	}
	if inner.root, err = d.root.OpenRoot(name); err != nil {
		return nil, err
	}
	return inner, nil
}

func (d *folder) close() { _ = d.root.Close() }

func (d *folder) join(name string) string {
	if d.path == "." {
		return name
	}
	return d.path + "/" + name
}

// passedOver returns the error for an entry that a walk could not read, unless it has only gone since it was listed.
func (d *folder) passedOver(name string, err error) error { return passedOver(d.join(name), err) }

func passedOver(path string, err error) error {
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if _, fromOS := errors.AsType[*fs.PathError](err); !fromOS {
		return err
	}
	return errPassedOver(path, err)
}

// eachFile visits the paths of the files below d in order. If visit returns false, the error is fs.SkipAll.
func (d *folder) eachFile(ctx context.Context, visit func(path string) bool) error {
	if d.unruled != nil {
		return d.unruled
	}
	inPathOrder(d.entries)
	for _, entry := range d.entries {
		err := ctx.Err()
		switch {
		case err != nil:
		case entry.Kind == KindFile && !visit(d.join(entry.Name)):
			err = fs.SkipAll
		case entry.Kind == KindDirectory:
			var inner *folder
			if inner, err = d.enter(ctx, entry.Name); err == nil {
				err = inner.eachFile(ctx, visit)
				inner.close()
			}
		}
		if err = d.passedOver(entry.Name, err); err != nil {
			return err
		}
	}
	return nil
}

// inPathOrder sorts entries so that a walk meets whole paths in order.
func inPathOrder(entries []DirEntry) {
	key := func(e DirEntry) string {
		if e.Kind == KindDirectory {
			return e.Name + "/"
		}
		return e.Name
	}
	slices.SortFunc(entries, func(a, b DirEntry) int { return strings.Compare(key(a), key(b)) })
}
