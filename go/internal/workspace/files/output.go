package files

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
)

// OutputRoot is where the operations that read find the saved output of shell commands.
const OutputRoot = "/gg-output"

// annex is a place in a folder outside the workspace that can be read but not written: saved output, or a skill's files.
// Only the host's root, which an unconfined workspace has as an annex, can be written too.
type annex struct {
	// root is the folder's path in a program, and dir its path on the host.
	root, dir string
	// name is the place, from root.
	name string
}

// annexOf returns the annex that a path lies in, if any.
func (f *Files) annexOf(path *string) (a annex, found bool) {
	if a, found = f.folderOf(path); found || path == nil {
		return a, found
	}
	return f.hostAnnexOf(*path)
}

// folderOf finds a path in the saved output or in a read-only folder.
func (f *Files) folderOf(path *string) (a annex, found bool) {
	if path == nil || !filepath.IsAbs(*path) || len(*path) > maxPathBytes || strings.ContainsRune(*path, 0) {
		return a, false
	}
	clean := filepath.Clean(*path)
	if name, ok := below(clean, OutputRoot); ok {
		return annex{OutputRoot, f.options.OutputDir, name}, true
	}
	if _, inWorkspace := below(clean, f.dir, f.opened); inWorkspace {
		return a, false
	}
	for _, dir := range f.options.ReadOnly {
		if name, ok := below(clean, dir); ok {
			return annex{dir, dir, name}, true
		}
	}
	return a, false
}

// inAnnex runs an operation with an annex as its workspace.
func inAnnex[T any](f *Files, a annex, read func(*Files) (T, error)) (none T, err error) {
	if a.dir == "" {
		return none, errNoOutput()
	}
	folder, err := Open(a.dir, Options{LineCap: f.options.LineCap})
	if errors.Is(err, fs.ErrNotExist) && a.root == OutputRoot {
		return none, errNoOutput()
	} else if err != nil {
		return none, failure(a.root, err)
	}
	defer folder.Close()
	folder.isAnnex = true
	return read(folder)
}

// within runs use on the workspace that holds a path, which is an annex if annexOf finds one, with the path from there.
func (f *Files) within(annexOf func(*string) (annex, bool), path string, use func(*Files, string) error) error {
	a, found := annexOf(&path)
	if !found {
		return use(f, path)
	}
	_, err := inAnnex(f, a, func(folder *Files) (any, error) { return nil, use(folder, a.name) })
	return err
}
