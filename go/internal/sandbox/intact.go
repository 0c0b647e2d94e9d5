package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"syscall"

	"github.com/dustin/go-humanize"
)

// roomToBuild is the free space below which a toolchain's failure may be the disk's.
const roomToBuild = 16 << 20

// checkWorkspace fails if the workspace is no longer the directory that was opened. No program can bring that about.
func (s *Sandbox) checkWorkspace() error {
	now, err := os.Stat(s.files.Dir())
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("the workspace %s has been deleted or moved", s.files.Dir())
	case err != nil:
		return fmt.Errorf("the workspace cannot be reached: %w", err)
	case !os.SameFile(now, s.opened):
		return fmt.Errorf("the workspace %s has been replaced by another directory", s.files.Dir())
	}
	return nil
}

// restoreTemp makes the guest's /tmp again if a cleaner of old files has removed it.
func (s *Sandbox) restoreTemp() error {
	if err := os.Mkdir(s.temp, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("making the guest's /tmp again: %w", err)
	}
	return nil
}

// withDiskNote adds to a toolchain's failure that its disk is full, if so. A linker that meets one may die of a bus
// error, or leave half a file and say nothing.
func withDiskNote(err error) error {
	var disk syscall.Statfs_t
	if syscall.Statfs(os.TempDir(), &disk) != nil || disk.Blocks == 0 {
		return err
	}
	if free := disk.Bavail * uint64(disk.Bsize); free < roomToBuild {
		return fmt.Errorf("there is next to no space left in %s (%s): free some, or set TMPDIR\n%w", os.TempDir(), humanize.IBytes(free), err)
	}
	return err
}

// contain, when deferred, turns a panic into an error, so that a bug in an arm ends one turn and not every agent.
func (s *Sandbox) contain(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("panic in a %s turn: %v\n%s", s.options.Language.Name, p, debug.Stack())
	}
}
