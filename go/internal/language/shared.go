package language

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Shared returns a directory that all agents and all gg processes have in common, for a large input of a toolchain.
// It is named by a digest of inputs, which must cover all that fill depends on. If it does not exist yet, fill makes it
// elsewhere and it is moved into place whole, with its files read-only. Of two fills at once, the first to end stands.
func (c *Context) Shared(name string, inputs [][]byte, fill func(*os.Root) error) (string, error) {
	cache, err := os.UserCacheDir()
	if err == nil {
		dir := filepath.Join(cache, "gg", "shared", name+"-"+digest(inputs))
		if err = share(dir, fill); err == nil {
			return dir, nil
		}
	}
	return "", fmt.Errorf("making the shared directory %s: %w", name, err)
}

func digest(inputs [][]byte) string {
	hash := sha256.New()
	for _, input := range inputs {
		part := sha256.Sum256(input)
		hash.Write(part[:])
	}
	return fmt.Sprintf("%.16x", hash.Sum(nil))
}

func share(dir string, fill func(*os.Root) error) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o700); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(filepath.Dir(dir), ".draft-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	if err := fillDir(draft, fill); err != nil {
		return err
	}
	if err := filepath.WalkDir(draft, seal); err != nil {
		return err
	}
	if err := os.Rename(draft, dir); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// seal makes a file read-only and puts it on the disk, so that a crash cannot leave a whole name on half its content.
func seal(path string, entry fs.DirEntry, err error) error {
	if err != nil || !entry.Type().IsRegular() {
		return err
	}
	info, err := entry.Info()
	if err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Chmod(info.Mode()&^0o222), file.Sync(), file.Close())
}

func fillDir(dir string, fill func(*os.Root) error) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return fill(root)
}
