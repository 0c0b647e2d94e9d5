package checkpoint

import (
	"maps"
	"slices"
)

// Meanwhile are the files that changed while a run stood still, by their sorted paths in the workspace.
type Meanwhile struct {
	// Undone were put back by an undo, and Edited changed by anything else.
	Undone, Edited []string
}

// Meanwhile says what has changed between Options.Since and the start.
func (k *Keeper) Meanwhile() Meanwhile {
	<-k.started
	return k.meanwhile
}

// changedSince goes by the files' own times, so it knows of a deletion only if the run had changed that file.
func (h *History) changedSince(since int64, all []change) (m Meanwhile) {
	last, undone, edited := map[string]entry{}, map[string]bool{}, map[string]bool{}
	for _, s := range h.steps {
		for _, c := range s.Changes {
			if last[c.Path] = c.After; s.Undo && s.Time > since && !c.onlyFolder() {
				undone[c.Path] = true
			}
		}
	}
	for _, c := range all {
		if was, known := last[c.Path]; !c.After.isFolder() && c.After.Stamp.Changed > since && !(known && c.After.same(was)) {
			edited[c.Path] = true
		}
		delete(last, c.Path)
	}
	for name, was := range last {
		if was.exists() && !was.isFolder() {
			edited[name] = true
		}
	}
	inGit := func(name string) bool { return repositoryOf(name) != "" }
	return Meanwhile{slices.DeleteFunc(slices.Sorted(maps.Keys(undone)), inGit), slices.DeleteFunc(slices.Sorted(maps.Keys(edited)), inGit)}
}
