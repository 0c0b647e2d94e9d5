package trial

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/gg/internal/base/disk"
	"example.com/gg/internal/launch"
)

const (
	scratchPrefix = "gg-trial-"
	// runsDir holds the run's own folder, and in that each agent's temporary one.
	runsDir = "runs"
)

// scratch is a private temporary folder. Trials work there, and not in the study's folder, because git and most build
// tools look in the folders above a workspace.
type scratch string

func newScratch() (scratch, error) {
	dir, err := os.MkdirTemp(launch.Resolve(os.TempDir()), scratchPrefix)
	return scratch(dir), err
}

func (s scratch) path(name string) string { return filepath.Join(string(s), name) }

// reclaim undoes any chmod by which the agent has shut gg out of the folders that gg made, and reports whether there was one.
// Confinement does not cover modes.
func (s scratch) reclaim() (shut bool) {
	_ = filepath.WalkDir(string(s), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil
		}
		if info, err := entry.Info(); err == nil && info.Mode()&0o700 != 0o700 {
			shut, _ = true, os.Chmod(path, info.Mode()|0o700)
		}
		// Below these, and runs/ID/tmp/AGENT, the folders are the agent's own.
		if path == s.path(WorkspaceDir) || strings.Count(path[len(s):], "/") == 4 {
			return fs.SkipDir
		}
		return nil
	})
	return shut
}

func (s scratch) remove() { _ = disk.RemoveAll(string(s)) }
