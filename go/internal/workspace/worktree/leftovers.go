package worktree

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// namedFiles is how many files are named in a folder that git knows nothing of. One with more is named in their place.
const namedFiles = 5

// caches are made again by the tools that made them. So is any folder with a CACHEDIR.TAG.
var caches = []string{"__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".eslintcache", ".DS_Store"}

func isCache(path string) bool {
	return strings.HasSuffix(path, ".pyc") || slices.ContainsFunc(strings.Split(path, "/"), func(name string) bool { return slices.Contains(caches, name) })
}

// Leftovers names, after a commit, all in the worktree that its branch lacks and that is no cache. It looks at the folder
// itself, since git is silent on ignored files, on submodules and on any .git.
func (t *Tree) Leftovers(ctx context.Context) (paths []string, err error) {
	entries, err := t.git.list(ctx, "ls-files", "-z", "-v")
	if err != nil {
		return nil, err
	}
	committed, folders := map[string]bool{".git": true}, map[string]bool{".": true}
	for _, entry := range entries {
		// Under any other tag, git has been told to overlook changes to the file.
		tag, path, _ := strings.Cut(entry, " ")
		committed[path] = tag == "H"
		for dir := filepath.Dir(path); !folders[dir]; dir = filepath.Dir(dir) {
			folders[dir] = true
		}
	}
	err = t.walk(".", func(path string, isDir bool) error {
		switch {
		case isDir && !folders[path]:
			files, err := t.filesIn(path)
			if paths = append(paths, files...); err != nil {
				return err
			}
			return fs.SkipDir
		case !isDir && !committed[path] && !isCache(path):
			paths = append(paths, path)
		}
		return nil
	})
	// A submodule's commits outlast its folder.
	if modules := filepath.Join(t.own, "modules"); len(paths) == 0 && present(modules) {
		paths = append(paths, modules)
	}
	return paths, err
}

// filesIn names the files in a folder that git knows nothing of, or the folder if they are many.
func (t *Tree) filesIn(dir string) (paths []string, err error) {
	err = t.walk(dir, func(path string, isDir bool) error {
		switch {
		case isDir && (isCache(path) || present(filepath.Join(t.git.dir, path, "CACHEDIR.TAG"))):
			return fs.SkipDir
		case isDir || isCache(path):
		case len(paths) == namedFiles:
			paths = []string{dir + "/"}
			return fs.SkipAll
		default:
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}

// walk is not fs.WalkDir, which refuses a name that is not UTF-8.
func (t *Tree) walk(dir string, visit func(path string, isDir bool) error) error {
	top := t.git.dir + string(os.PathSeparator)
	return filepath.WalkDir(top+dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return visit(strings.TrimPrefix(path, top), entry.IsDir())
	})
}
