// Package graph keeps a graph of blockers free of cycles and dangling edges. Tasks and the board's issues are such graphs.
package graph

import (
	"slices"
	"strings"

	"example.com/gg/internal/operation/apierror"
)

// Graph is some nodes, each blocked by others.
type Graph struct {
	// Noun is what a node is called in an error.
	Noun string
	// Blockers returns a node's blockers, and whether there is such a node.
	Blockers func(id string) ([]string, bool)
}

// Check returns blockers without repeats if the node id, which need not exist yet, may be blocked by them.
func (g Graph) Check(id string, blockers []string) ([]string, error) {
	var checked []string
	seen, cleared := map[string]bool{}, map[string]bool{}
	for _, blocker := range blockers {
		_, exists := g.Blockers(blocker)
		switch {
		case strings.TrimSpace(blocker) == "":
			return nil, apierror.New(apierror.InvalidArgument, "a blocker's id is blank")
		case blocker == id:
			return nil, apierror.New(apierror.Conflict, "the %s %q cannot block itself", g.Noun, id)
		case !exists:
			return nil, apierror.New(apierror.NotFound, "there is no %s %.100q to be blocked by", g.Noun, blocker)
		}
		if path := g.path(blocker, id, cleared); path != nil {
			slices.Reverse(path)
			return nil, apierror.New(apierror.Conflict, "that would make a cycle, each waiting for the next: %s, %s", id, strings.Join(path, ", "))
		}
		if !seen[blocker] {
			seen[blocker], checked = true, append(checked, blocker)
		}
	}
	return checked, nil
}

// path returns the way from one node to another through blockers, last node first. cleared holds the nodes that lead nowhere.
func (g Graph) path(from, to string, cleared map[string]bool) []string {
	if from == to {
		return []string{to}
	}
	if cleared[from] {
		return nil
	}
	cleared[from] = true
	blockers, _ := g.Blockers(from)
	for _, next := range blockers {
		if path := g.path(next, to, cleared); path != nil {
			return append(path, from)
		}
	}
	return nil
}

// Without returns a copy of blockers that lacks id, and whether that changed anything.
func Without(blockers []string, id string) ([]string, bool) {
	kept := slices.DeleteFunc(slices.Clone(blockers), func(blocker string) bool { return blocker == id })
	return kept, len(kept) != len(blockers)
}
