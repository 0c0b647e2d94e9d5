// Package tempdir keeps all the temporary files of a process that runs trials in one folder, which outlasts a kill only
// until the next such process starts.
package tempdir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"example.com/gg/internal/base/disk"
)

const (
	prefix = "gg-study-"
	// claimedFile is made once its folder is locked, so a folder that has it and no lock has lost its owner.
	claimedFile = "claimed"
)

// Folder is a process's own, and is locked for as long as that lives.
type Folder struct{ lock *os.File }

// Enter removes the folders that dead processes of this user left in TMPDIR, makes one, and moves TMPDIR into it for good.
func Enter() (*Folder, error) {
	parent, err := filepath.Abs(os.TempDir())
	var f *Folder
	if err == nil {
		sweep(parent)
		f, err = claim(parent)
	}
	if err != nil {
		return nil, fmt.Errorf("trials work in TMPDIR, so set it to a folder that you can write: %w", err)
	}
	return f, os.Setenv("TMPDIR", f.lock.Name())
}

// Close removes the folder.
func (f *Folder) Close() error { return errors.Join(disk.RemoveAll(f.lock.Name()), f.lock.Close()) }

func sweep(parent string) {
	entries, _ := os.ReadDir(parent) // making the folder will say what is wrong
	for _, entry := range entries {
		dir := filepath.Join(parent, entry.Name())
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		if info, err := os.Lstat(filepath.Join(dir, claimedFile)); err != nil || int(info.Sys().(*syscall.Stat_t).Uid) != os.Getuid() {
			continue
		}
		if dead, err := lock(dir); err == nil {
			_ = dead.Close() // the next process tries again
		}
	}
}

func claim(parent string) (*Folder, error) {
	dir, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return nil, err
	}
	f, err := lock(dir)
	if err != nil {
		return nil, errors.Join(err, os.Remove(dir))
	}
	if err := os.WriteFile(filepath.Join(dir, claimedFile), nil, 0o600); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func lock(dir string) (*Folder, error) {
	file, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Folder{file}, nil
}
