package checkpoint

import (
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Checkpoints last for maxAge after their last use, and only for a workspace's latest maxRuns runs.
const (
	maxAge  = 30 * 24 * time.Hour
	maxRuns = 20
)

// prune leaves what it cannot remove for the next run, and never touches checkpoints that are open or of another version.
func prune(runs string, now time.Time) {
	type kept struct {
		dir, workspace string
		used           time.Time
	}
	var all []kept
	entries, _ := os.ReadDir(runs)
	for _, entry := range entries {
		run := filepath.Join(runs, entry.Name())
		if workspace, err := Workspace(run); err == nil {
			if info, err := os.Stat(filepath.Join(run, folderName, stepsFile)); err == nil {
				all = append(all, kept{filepath.Join(run, folderName), workspace, info.ModTime()})
			}
		}
	}
	slices.SortFunc(all, func(a, b kept) int { return b.used.Compare(a.used) })
	newer := map[string]int{}
	for _, k := range all {
		if newer[k.workspace]++; newer[k.workspace] <= maxRuns && now.Sub(k.used) <= maxAge {
			continue
		}
		if log, err := os.Open(filepath.Join(k.dir, stepsFile)); err == nil {
			if tryLock(log) && os.Remove(filepath.Join(k.dir, aboutFile)) == nil {
				_ = os.RemoveAll(k.dir)
			}
			log.Close()
		}
	}
}
