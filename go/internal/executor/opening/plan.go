// Package opening is the program that gg writes and runs for a fresh window, as the model's own first submission.
package opening

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/gg/internal/config"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/text/nearest"
	"example.com/gg/internal/workspace/files"
)

// TreeLabel names the view of the workspace's tree.
const TreeLabel = "workspace tree"

// treeBytes is the room that each level of the tree adds. With two, a first request stays within 16 KB.
const treeBytes = 1100

const transitionState = "delegation.transition_state"

// Plan is one profile's opening turn. Any number of agents may run it at once.
type Plan struct {
	// Warnings name the entries that were skipped because they are not granted.
	Warnings []string

	arm     *language.Registered
	program language.Opening
}

// NewPlan keeps as much of settings as grants allow. Its error lists every entry that no grants could make valid.
func NewPlan(arm *language.Registered, grants operation.Grants, settings config.OpeningTurn) (Plan, error) {
	p := Plan{arm: arm}
	p.addTree(grants, settings.Tree)
	if err := errors.Join(p.checkModules(grants, settings.Modules), p.addFunctions(grants, settings.Functions)); err != nil {
		return Plan{}, err
	}
	return p, nil
}

// Empty reports whether there is nothing to show, and so no opening turn.
func (p Plan) Empty() bool {
	return p.program.Tree == nil && len(p.program.Docs) == 0
}

// TreeDepth is how many levels of the workspace's tree are shown, or 0.
func (p Plan) TreeDepth() int {
	if p.program.Tree == nil {
		return 0
	}
	return p.program.Tree.Depth
}

// Bound returns the context under which the tree is to be drawn.
func (p Plan) Bound(ctx context.Context) context.Context {
	return files.WithTreeBytes(ctx, treeBytes*max(p.TreeDepth(), 2))
}

func (p *Plan) skip(what string) {
	p.Warnings = append(p.Warnings, fmt.Sprintf("the opening turn leaves out %s, which this agent is not granted", what))
}

func (p *Plan) addTree(grants operation.Grants, tree config.OpeningTree) {
	switch {
	case !tree.Included:
	case !grants.Allows("files.tree"):
		p.skip("files.tree")
	default:
		p.program.Tree = &language.TreeView{Label: TreeLabel, Depth: tree.Depth}
	}
}

// checkModules adds nothing to the program, since it is the prompt that lists their functions.
func (p *Plan) checkModules(grants operation.Grants, ids []string) error {
	var known []string
	granted := map[string]bool{}
	for _, row := range operation.Table {
		known = append(known, row.Module())
		granted[row.Module()] = granted[row.Module()] || grants.Allows(row.ID)
	}
	known = slices.Compact(known)
	var problems []error
	for _, id := range distinct(ids) {
		if !slices.Contains(known, id) {
			problems = append(problems, fmt.Errorf("openingTurn.modules: %w", nearest.Unknown("module", id, known)))
		} else if !granted[id] {
			p.skip("the module " + id)
		}
	}
	return errors.Join(problems...)
}

func (p *Plan) addFunctions(grants operation.Grants, ids []string) error {
	var problems []error
	for _, id := range distinct(ids) {
		row, known := operation.Find(id)
		_, ending := row.Gate.(operation.Role)
		switch {
		case ending || id == transitionState:
			problems = append(problems, fmt.Errorf("openingTurn.functions cannot hold %s, which ends an agent's work: remove it", id))
		case !known:
			problems = append(problems, fmt.Errorf("openingTurn.functions: unknown operation %q (the nearest is %s)", id, nearest.Name(id, operation.IDs())))
		case !grants.Allows(id):
			p.skip("the documentation of " + id)
		default:
			p.program.Docs = append(p.program.Docs, p.arm.Spell(id))
		}
	}
	return errors.Join(problems...)
}

func distinct(ids []string) (kept []string) {
	for _, id := range ids {
		if !slices.Contains(kept, id) {
			kept = append(kept, id)
		}
	}
	return kept
}
