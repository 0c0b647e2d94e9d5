// Package files is the host side of the files module: one workspace, which no path can lead out of.
package files

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"example.com/gg/internal/workspace/protect"
)

// GuestRoot is where guests see the workspace mounted.
const GuestRoot = "/workspace"

// MaxBytes is the most that one call returns or edits.
const MaxBytes = 64 << 20

// Options configures a workspace's operations.
type Options struct {
	// LineCap is how many lines ReadFile returns without a limit, for a model that reads the result itself. Zero means all.
	LineCap int
	// OutputDir is the folder that is read as OutputRoot. It need not exist yet.
	OutputDir string
	// ReadOnly are the absolute paths of other folders that the operations may read.
	ReadOnly []string
	// Unconfined lets the operations read and write every path of the host.
	Unconfined bool
	// Protected are the paths that no operation may change, beside those of git. TempDir is not, even if it lies in one.
	Protected []string
	TempDir   string
}

// Files is an open workspace. It is safe for concurrent use.
type Files struct {
	root *os.Root
	// top is the same directory, for openDirect.
	top *os.File
	// dir has its symlinks resolved; opened is the same directory as the user spelled it.
	dir, opened string
	options     Options
	// protected is nil if the workspace is unconfined.
	protected *protect.Paths
	// isAnnex marks a folder that is no workspace, and so no part of the checkout around it.
	isAnnex bool
	// outdated says, for the host path of each file that was read, whether someone else has changed it since.
	outdated sync.Map
	// untold holds the host paths that TakeOutdated has yet to return.
	untold sync.Map
	// loss is what NoteLoss was last told.
	loss atomic.Value
}

// Open opens the workspace at dir. Its error is for the operator, and names dir.
func Open(dir string, options Options) (*Files, error) {
	opened, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	// The trailing slash makes opening a FIFO fail instead of block.
	root, err := os.OpenRoot(opened + "/")
	if err != nil {
		return nil, err
	}
	resolved, err := filepath.EvalSymlinks(opened)
	if err != nil {
		_ = root.Close()
		return nil, err
	}
	top, err := root.Open(".")
	if err != nil {
		_ = root.Close()
		return nil, err
	}
	f := &Files{root: root, top: top, dir: resolved, opened: opened, options: options}
	if !options.Unconfined {
		f.protected = protect.New(resolved, options.TempDir, options.Protected)
	}
	workspaces.Store(f, nil)
	return f, nil
}

// Close releases the workspace.
func (f *Files) Close() error {
	workspaces.Delete(f)
	return errors.Join(f.top.Close(), f.root.Close())
}

// Dir is the workspace's absolute path on the host, free of symlinks.
func (f *Files) Dir() string { return f.dir }
