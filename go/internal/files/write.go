package files

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// WriteFile replaces or creates a file, with its parents, and returns the number of bytes written.
func (f *Files) WriteFile(ctx context.Context, path, contents string) (uint64, error) {
	if a, found := f.writableAnnexOf(path); found {
		return inAnnex(f, a, func(host *Files) (uint64, error) { return host.WriteFile(ctx, a.name, contents) })
	}
	name, resolved, err := f.locate(path)
	if err != nil {
		return 0, err
	}
	if strings.HasSuffix(name, "/") {
		return 0, errNotRegular(name, true)
	}
	f.writing.Lock()
	defer f.writing.Unlock()
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	old, err := f.root.Lstat(resolved)
	if errors.Is(err, fs.ErrNotExist) {
		err = f.root.MkdirAll(filepath.Dir(resolved), 0o777)
	} else if err == nil && !old.Mode().IsRegular() {
		return 0, errNotRegular(name, old.IsDir())
	}
	if err == nil {
		err = f.replace(resolved, old, contents)
	}
	if err != nil {
		return 0, errWrite(name, err)
	}
	return uint64(len(contents)), nil
}

// replace puts the joined parts at a resolved path in one step. old is the file that is there now, or nil.
func (f *Files) replace(resolved string, old fs.FileInfo, parts ...string) error {
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = 0o600 // Private until it takes the old file's mode.
	}
	temp := filepath.Join(filepath.Dir(resolved), ".gg-"+rand.Text()+".tmp")
	file, err := f.root.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if err = errors.Join(fill(file, old, parts), file.Close()); err == nil {
		err = f.root.Rename(temp, resolved)
	}
	if err != nil {
		_ = f.root.Remove(temp)
	}
	return err
}

func fill(file *os.File, old fs.FileInfo, parts []string) error {
	for _, part := range parts {
		if _, err := file.WriteString(part); err != nil {
			return err
		}
	}
	if old == nil {
		return nil
	}
	// Only a privileged user can keep another's ownership; for the rest the write still stands.
	owner := old.Sys().(*syscall.Stat_t)
	_ = file.Chown(int(owner.Uid), int(owner.Gid))
	return file.Chmod(old.Mode())
}
