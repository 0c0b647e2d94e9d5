package worktree

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// gg's own reads and writes in the git directory go through this file, since a program can plant links there.

// inside calls do with the git directory, and the name that path has in it.
func (r *Repository) inside(path string, do func(root *os.Root, name string) error) error {
	name, err := filepath.Rel(r.common, path)
	if err != nil {
		return err
	}
	common, release, err := pin(r.common)
	if err != nil {
		return err
	}
	defer release()
	root, err := os.OpenRoot(common)
	if err != nil {
		return err
	}
	defer root.Close()
	return do(root, name)
}

// store writes a file whole or not at all.
func (r *Repository) store(path, text string) error {
	return r.inside(path, func(root *os.Root, name string) error {
		draft := name + ".new"
		if err := errors.Join(root.RemoveAll(draft), root.MkdirAll(filepath.Dir(name), 0o777)); err != nil {
			return err
		}
		if err := root.WriteFile(draft, []byte(text), 0o666); err != nil {
			return err
		}
		return root.Rename(draft, name)
	})
}

func (r *Repository) load(path string) (text string, found bool, err error) {
	err = r.inside(path, func(root *os.Root, name string) error {
		if info, err := root.Lstat(name); err != nil || !info.Mode().IsRegular() {
			return err
		}
		data, err := root.ReadFile(name)
		text, found = string(data), err == nil
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return text, found, err
}

func (r *Repository) remove(path string) error { return r.inside(path, (*os.Root).RemoveAll) }
