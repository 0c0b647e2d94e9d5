package files

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/gg/internal/ignore"
)

// maxIgnoreBytes is the size past which an ignore file is not read.
const maxIgnoreBytes = 4 << 20

// ignoreFiles maps an entry to the ignore file that it is or holds. Later ones override earlier ones.
var ignoreFiles = []struct{ entry, path string }{
	{".git", ".git/info/exclude"},
	{".gitignore", ".gitignore"},
	{".ignore", ".ignore"},
}

// folder is an open directory in a walk. Opening entries through it keeps their cost independent of depth.
type folder struct {
	files *Files
	root  *os.Root
	// path is relative to the workspace.
	path  string
	rules *ignore.Rules
	// entries are those that are not ignored, and ignored are the rest. Both are in no order.
	entries []DirEntry
	ignored []DirEntry
	// unruled says why an ignore file here or above is missing from rules.
	unruled error
}

// startWalk opens a resolved directory under the ignore files above it. It is opened even if they exclude it.
func (f *Files) startWalk(ctx context.Context, resolved string) (*folder, error) {
	workspace := folder{files: f, root: f.root, path: "."}
	if resolved != "." {
		above := "."
		for name := range strings.SplitSeq(resolved, "/") {
			for _, file := range ignoreFiles {
				workspace.obey(above, file.path)
			}
			above = filepath.Join(above, name)
		}
	}
	return workspace.enter(ctx, resolved)
}

// enter opens a directory below d. The caller closes it.
func (d *folder) enter(ctx context.Context, name string) (*folder, error) {
	dir, err := d.root.OpenFile(name, listFlags, 0)
	if err != nil {
		return nil, err
	}
	entries, err := readDir(ctx, dir)
	if err != nil {
		return nil, err
	}
	inner := &folder{files: d.files, path: d.join(name), rules: d.rules, unruled: d.unruled}
	for _, file := range ignoreFiles {
		if slices.ContainsFunc(entries, func(e DirEntry) bool { return e.Name == file.entry }) {
			inner.obey(inner.path, file.path)
		}
	}
	for _, entry := range entries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if entry.Name != ".git" && !inner.rules.Excludes(inner.join(entry.Name), entry.Kind == KindDirectory) {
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

// obey adds the rules of an ignore file in dir. One that is missing or unreadable excludes nothing, as in git.
func (d *folder) obey(dir, name string) {
	path := filepath.Join(dir, name)
	file, info, err := d.files.openRegular(path)
	if err != nil {
		return
	}
	defer file.Close()
	if info.Size() > maxIgnoreBytes {
		d.unruled = errHugeIgnoreFile(path)
		return
	}
	text, _ := io.ReadAll(io.LimitReader(file, info.Size()))
	d.rules = d.rules.With(dir, string(text))
}

// passedOver returns the error for an entry that a walk could not read, unless it has only gone since it was listed.
func (d *folder) passedOver(name string, err error) error {
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if _, fromOS := errors.AsType[*fs.PathError](err); !fromOS {
		return err
	}
	return errPassedOver(d.join(name), err)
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
