package checkpoint

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
)

const (
	whyChanged = "it was changed outside the run"
	whyInUse   = "the repository has been used since, so what the run added to it stays"
)

// Undone is what an undo did.
type Undone struct {
	Files []File
	// Left are the paths that are not as they were.
	Left []Omission
	// From is the turn at whose end the workspace stood. Going back to that one undoes this undo.
	From int
}

// Undo puts the workspace back as it was at the end of a turn or, for turn 0, before the run. It overwrites only what the
// run or an undo wrote and the checkpoints hold, and follows no link.
func (h *History) Undo(turn int) (Undone, error) { return h.undo(turn, h.through(turn)) }

// UndoFrom is Undo to the start of a turn. That differs from the end of the one before if there was an undo between them.
func (h *History) UndoFrom(turn int) (Undone, error) {
	first := slices.IndexFunc(h.steps, func(s step) bool { return !s.Undo && s.Turn >= turn })
	if first < 0 {
		first = len(h.steps)
	}
	return h.undo(turn-1, first)
}

func (h *History) undo(turn, first int) (Undone, error) {
	if h.live {
		return Undone{}, ErrLive
	}
	workspace, err := openRoot(h.Workspace)
	if err != nil {
		return Undone{}, err
	}
	defer workspace.close()
	undone := Undone{From: h.standsAt()}
	plan, left := h.plan(workspace, first)
	if len(plan) > 0 {
		// The step comes first, so that an undo that is killed can be finished or undone.
		if err := h.add(step{Undo: true, Turn: turn, Keeps: first, Changes: plan}, h.contents); err != nil {
			return Undone{}, err
		}
	}
	failures := restore(workspace, h.contents, plan)
	for name, err := range failures {
		left = append(left, Omission{name, err.Error()})
	}
	undone.Files = h.describe(slices.DeleteFunc(slices.Clone(plan), func(c change) bool { return failures[c.Path] != nil }))
	undone.Left = tidy(left)
	return undone, nil
}

func (h *History) standsAt() int {
	for n := len(h.steps); n > 0; n = min(h.steps[n-1].Keeps, n-1) {
		if !h.steps[n-1].Undo {
			return h.steps[n-1].Turn
		}
	}
	return 0
}

// plan returns the changes that take back all but the first steps, sorted by path.
func (h *History) plan(workspace root, first int) (plan []change, left []Omission) {
	chains, doubtful := map[string][]link{}, map[string]bool{}
	for _, s := range h.steps[first:] {
		for _, c := range s.Changes {
			chains[c.Path] = append(chains[c.Path], link{c, s.Undo})
		}
		for _, name := range s.Doubtful {
			doubtful[name], left = true, append(left, Omission{name, whyDoubtful})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(chains)) {
		if !filepath.IsLocal(name) || path.Clean(name) != name || doubtful[name] {
			continue
		}
		chain := chains[name]
		now, err := workspace.look(name)
		held, unbroken := follow(chain, now)
		switch want := chain[0].Before; {
		case err != nil:
			left = append(left, Omission{name, err.Error()})
		case now.same(want):
		case !unbroken:
			left = append(left, Omission{name, whyChanged})
		case held.lost() || want.lost():
			left = append(left, Omission{name, whyNotKept})
		default:
			plan = append(plan, change{name, held, want})
		}
	}
	if len(plan) == 0 {
		return nil, left
	}
	return spareRepositories(workspace, plan, left, chains, h.steps[max(first-1, 0)].Time)
}

// link is one of the changes to a path.
type link struct {
	change
	undo bool
}

// follow reports whether a path's changes alone lead to what it is now, and returns the checkpoints' own entry for that.
func follow(chain []link, now entry) (held entry, unbroken bool) {
	found := false
	for _, l := range slices.Backward(chain) {
		switch {
		case now.same(l.After):
			if now = l.Before; !found {
				held, found = l.After, true
			}
		case !l.undo || !now.same(l.Before): // an undo may not have got as far as this path
			return entry{}, false
		}
	}
	return held, found
}
