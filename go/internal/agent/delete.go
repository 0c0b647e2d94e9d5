package agent

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"example.com/gg/internal/base/disk"
	"example.com/gg/internal/record"
)

// Delete removes a run's folder, with its record and its checkpoints. It refuses a run that is going on and, unless forced,
// one whose board has work that was never merged.
func Delete(runs, id string, force bool) error {
	dir := filepath.Join(runs, id)
	if !record.IsID(id) {
		return record.UnknownRun(runs, id)
	}
	held, err := record.Hold(runs, id)
	if err != nil {
		return err
	}
	defer held.Close()
	if trees, _ := os.ReadDir(filepath.Join(dir, worktreesFolder)); len(trees) > 0 && !force {
		return fmt.Errorf("the run %s has issues whose work is not merged: resume it, or delete it by its id", id)
	}
	// Out of sight first, so that no run is ever half there.
	gone := filepath.Join(runs, ".deleted-"+id)
	if err := errors.Join(disk.RemoveAll(gone), os.Rename(dir, gone)); err != nil {
		return err
	}
	return disk.RemoveAll(gone)
}
