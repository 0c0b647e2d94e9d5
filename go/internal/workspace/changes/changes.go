// Package changes finds which files of a workspace a run has added, modified or deleted, by whatever means.
package changes

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/workspace/files"
)

// Kind is what happened to a file.
type Kind string

// The kinds.
const (
	Added    Kind = "added"
	Modified Kind = "modified"
	Deleted  Kind = "deleted"
)

// Change is a file or symlink that differs from when tracking began. Path is relative to the workspace.
type Change struct {
	Path string
	Kind Kind
}

// Tracker remembers a workspace as it was.
type Tracker struct {
	lister
	before *snapshot
}

// Track lists the workspace and saves the list in snapshotFile, or loads that file if it exists.
// It passes over what files.tree does, and the folder exclude. A workspace past MaxNames or MaxTime is an error.
func Track(ctx context.Context, workspace, snapshotFile, exclude string) (*Tracker, error) {
	t := &Tracker{lister: lister{workspace: workspace, maxNames: MaxNames}}
	for _, own := range []string{exclude, filepath.Dir(snapshotFile), snapshotFile} {
		if own != "" {
			relative, _ := filepath.Rel(launch.Resolve(workspace), launch.Resolve(own))
			t.excluded = append(t.excluded, relative)
		}
	}
	if err := t.begin(ctx, snapshotFile); err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Tracker) begin(ctx context.Context, snapshotFile string) (err error) {
	if t.before, err = load(snapshotFile); errors.Is(err, fs.ErrNotExist) {
		if t.before, err = t.take(ctx); err != nil {
			// A list made on resuming would pass off the run's own changes as the start, so the failure is saved too.
			t.before = &snapshot{Failure: err.Error()}
		}
		err = t.before.save(snapshotFile)
	}
	if err == nil && t.before.Failure != "" {
		return errors.New(t.before.Failure)
	}
	return err
}

// Changes compares the workspace with what it was, and sorts the differences by path.
func (t *Tracker) Changes(ctx context.Context) ([]Change, error) {
	var changes []Change
	note := func(path string, kind Kind) { changes = append(changes, Change{excerpt.Valid(path), kind}) }
	seen := make(map[string]bool, len(t.before.Files))
	err := t.list(ctx, func(found files.Visited, now stamp) {
		old, known := t.before.Files[found.Path]
		seen[found.Path] = known
		switch {
		case known && old.differs(found.In, found.Name, now):
			note(found.Path, Modified)
		case !known && (now.Changed > t.before.Taken || !t.before.ignored(found.Path)):
			note(found.Path, Added)
		}
	}, func(string) {})
	if err != nil {
		return nil, err
	}

	// A file that the list lacks may only have become ignored.
	root, err := os.OpenRoot(t.workspace)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	for path, old := range t.before.Files {
		if seen[path] {
			continue
		}
		switch now, err := stampOf(root, path); {
		case errors.Is(err, syscall.EACCES):
		case err != nil:
			note(path, Deleted)
		case old.differs(root, path, now):
			note(path, Modified)
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return changes, nil
}
