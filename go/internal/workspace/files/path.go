package files

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"example.com/gg/internal/launch"
)

const (
	maxPathBytes = 4096
	maxSymlinks  = 40
)

// relative checks a program's path and spells it from the workspace's root. It may still lead outside.
func (f *Files) relative(path string) (string, error) {
	switch {
	case path == "":
		return "", errEmptyPath()
	case strings.ContainsRune(path, 0):
		return "", errNULInPath()
	case len(path) > maxPathBytes:
		return "", errLongPath(len(path))
	}
	if path = Unspell(path); !filepath.IsAbs(path) {
		return path, nil
	}
	for _, spelling := range []string{path, filepath.Clean(path)} {
		if rest, ok := below(spelling, f.dir, f.opened, launch.Moved(f.dir), GuestRoot); ok {
			return rest, nil
		}
	}
	return "", errAbsoluteOutside()
}

// below returns what follows the longest of dirs that path starts with.
func below(path string, dirs ...string) (rest string, ok bool) {
	longest := -1
	for _, dir := range dirs {
		after, found := strings.CutPrefix(path, strings.TrimSuffix(dir, "/"))
		if found && (after == "" || after[0] == '/') && len(dir) > longest {
			rest, longest = strings.TrimLeft(after, "/"), len(dir)
		}
	}
	if rest == "" {
		rest = "."
	}
	return rest, longest >= 0
}

// resolve follows the symlinks and ".." in a relative path, whose end need not exist. os.Root is what confines;
// this adds the absolute symlinks that it rejects, and tells an escape from other failures.
func (f *Files) resolve(path string) (string, error) {
	at, pending, links := f.dir, strings.Split(path, "/"), 0
	for len(pending) > 0 {
		parent := at
		at, pending = filepath.Join(at, pending[0]), pending[1:]
		inside, ok := below(at, f.dir)
		if !ok || inside == "." {
			continue
		}
		target, err := f.root.Readlink(inside)
		if err != nil {
			continue // Not a symlink. Any other failure recurs in the operation itself.
		}
		if links++; links > maxSymlinks {
			return "", failure(path, syscall.ELOOP)
		}
		at = parent
		if filepath.IsAbs(target) {
			at = "/"
			if rest, ok := below(target, f.dir, f.opened, launch.Moved(f.dir)); ok {
				at, target = f.dir, rest
			}
		}
		pending = append(strings.Split(target, "/"), pending...)
	}
	inside, ok := below(at, f.dir)
	if !ok {
		return "", errOutside(path)
	}
	return inside, nil
}

// locate returns a program's path as messages spell it, and as it is once resolved.
func (f *Files) locate(path string) (name, resolved string, err error) {
	if a, found := f.folderOf(&path); found {
		return "", "", errReadOnly(a.root)
	}
	if name, err = f.relative(path); err != nil {
		return "", "", err
	}
	resolved, err = f.resolve(name)
	return name, resolved, err
}

// locateEntry is locate for an operation on a name itself, which does not follow a symlink at the path's end.
func (f *Files) locateEntry(path string) (name, resolved string, err error) {
	if a, found := f.folderOf(&path); found {
		return "", "", errReadOnly(a.root)
	}
	if name, err = f.relative(path); err != nil {
		return "", "", err
	}
	parent, last := filepath.Split(strings.TrimRight(name, "/"))
	if last == "." || last == ".." {
		parent, last = name, ""
	}
	if resolved, err = f.resolve(parent); err != nil {
		return "", "", err
	}
	return name, filepath.Join(resolved, last), nil
}

// Name returns the spelling by which views know a path: clean, and relative to the workspace unless it is in a read-only folder.
func (f *Files) Name(path string) (string, error) {
	if a, found := f.annexOf(&path); found {
		return filepath.Join("/", a.root, a.name), nil
	}
	name, err := f.relative(path)
	if err == nil && slices.Contains(strings.Split(name, "/"), "..") {
		name, err = f.resolve(name)
	}
	if err != nil {
		return "", err
	}
	return Spell(filepath.Clean(name)), nil
}

// readFlags make opening a FIFO or a device return at once, so that it can be recognised and rejected.
const readFlags = os.O_RDONLY | syscall.O_NONBLOCK | syscall.O_NOCTTY

const listFlags = readFlags | syscall.O_DIRECTORY

// openRegular opens the regular file at a relative path.
func (f *Files) openRegular(name string) (*os.File, fs.FileInfo, error) {
	file, err := f.root.OpenFile(name, readFlags, 0)
	if err != nil {
		resolved, resolveErr := f.resolve(name)
		if resolveErr != nil {
			return nil, nil, resolveErr
		}
		if file, err = f.root.OpenFile(resolved, readFlags, 0); err != nil {
			return nil, nil, failure(name, err)
		}
	}
	info, err := file.Stat()
	if err != nil {
		err = failure(name, err)
	} else if !info.Mode().IsRegular() {
		err = errNotRegular(name, info.IsDir())
	}
	if err != nil {
		_ = file.Close()
		return nil, nil, err
	}
	return file, info, nil
}

// stat locates an optional path, which defaults to the root.
func (f *Files) stat(path *string) (name, resolved string, info fs.FileInfo, err error) {
	name = "."
	if path != nil {
		name = *path
	}
	if name, resolved, err = f.locate(name); err != nil {
		return "", "", nil, err
	}
	if info, err = f.root.Stat(resolved); err != nil {
		return "", "", nil, failure(name, err)
	}
	return name, resolved, info, nil
}
