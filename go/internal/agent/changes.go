package agent

import (
	"context"
	"errors"
	"slices"

	"example.com/gg/internal/record"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/workspace/checkpoint"
	"example.com/gg/internal/workspace/files"
)

// maxTurnFiles is how many files a turn's event lists. The summary lists them all.
const maxTurnFiles = 1000

// startCheckpoints copies the workspace while the model is first asked.
func (r *Run) startCheckpoints(ctx context.Context) {
	options := checkpoint.Options{Run: r.record.Dir(), Workspace: r.workspace, NamesOnly: r.options.NoUndo, OnOutside: files.Outdate}
	if r.returning {
		options.Since = r.record.Past.Asked
	}
	r.keeper = checkpoint.Start(ctx, options)
}

// holdForBoard is for the board's own git, which works outside any turn.
func (r *Run) holdForBoard(checkout bool) (release func()) {
	scope := checkpoint.Repositories
	if checkout {
		scope = checkpoint.Everything
	}
	r.hold(scope)
	return func() { r.keeper.Release(scope) }
}

func (r *Run) hold(scope checkpoint.Scope) {
	if err := r.keeper.Hold(scope); err != nil && !errors.Is(err, context.Canceled) {
		r.unkept.Do(func() { r.warn(rootID, "changes from here on cannot be listed or undone: "+err.Error()) })
	}
}

func (r *Run) finishCheckpoints(summary *record.SessionSummary) {
	listed, err := r.keeper.Finish()
	if summary.ChangedFiles = ChangedFiles(listed); err != nil {
		summary.ChangesUnknown = true
		r.warn(rootID, "the changed files cannot all be listed: "+err.Error())
	}
}

// perform runs what a reply holds, and records what changed. Only the root's turns number the checkpoints.
func (a *agent) perform(ctx context.Context, t *turn) (answered bool, err error) {
	if a.id == rootID {
		a.run.keeper.BeginTurn(a.progress.Turns)
	}
	defer func() {
		a.calls.landed()
		a.acting.end()
		if names := a.Box.Files().TakeOutdated(); len(names) > 0 {
			t.Notices = append(t.Notices, changedOutside(names))
		}
		if listed := ChangedFiles(a.run.keeper.News()); len(listed) > 0 {
			for _, file := range listed {
				a.instructions.Visit(file.Path)
			}
			// Deletions are the last to be left out.
			slices.SortStableFunc(listed, record.DeletionsFirst)
			shown := min(len(listed), maxTurnFiles)
			a.emit(record.FilesChanged{Turn: a.progress.Turns, Files: listed[:shown], More: len(listed) - shown})
		}
	}()
	return a.replies.perform(ctx, t)
}

// ChangedFiles puts changes as a record has them.
func ChangedFiles(listed []checkpoint.File) []record.ChangedFile {
	changed := make([]record.ChangedFile, len(listed))
	for i, f := range listed {
		changed[i] = record.ChangedFile{Path: excerpt.Valid(f.Path), Change: string(f.Kind), Added: f.Added, Removed: f.Removed, NotKept: f.NotKept}
	}
	return changed
}
