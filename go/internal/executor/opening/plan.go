// Package opening is the program that gg writes and runs for a fresh window, as the model's own first submission.
package opening

import (
	"errors"
	"fmt"
	"slices"

	"example.com/gg/internal/config"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/sdk/docs"
	"example.com/gg/internal/text/nearest"
)

// The labels of the opening turn's views.
const (
	TreeLabel    = "workspace tree"
	ListingLabel = "module functions"
)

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
	if err := errors.Join(p.addModules(grants, settings.Modules), p.addFunctions(grants, settings.Functions)); err != nil {
		return Plan{}, err
	}
	return p, nil
}

// Empty reports whether there is nothing to show, and so no opening turn.
func (p Plan) Empty() bool {
	return p.program.Tree == nil && p.program.Search == nil && len(p.program.Docs) == 0
}

// TreeDepth is how many levels of the workspace's tree are shown, or 0.
func (p Plan) TreeDepth() int {
	if p.program.Tree == nil {
		return 0
	}
	return p.program.Tree.Depth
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

func (p *Plan) addModules(grants operation.Grants, ids []string) error {
	var known []string
	for _, row := range operation.Table {
		known = append(known, row.Module())
	}
	known = slices.Compact(known)
	granted := map[string]int{}
	for _, f := range p.arm.Catalogue().Functions {
		if grants.Allows(f.Operation) {
			granted[f.Module]++
		}
	}
	var problems []error
	var search language.ModuleSearch
	functions := 0
	for _, id := range distinct(ids) {
		switch {
		case !slices.Contains(known, id):
			problems = append(problems, fmt.Errorf("openingTurn.modules: %w", nearest.Unknown("module", id, known)))
		case granted[id] == 0:
			p.skip("the module " + id)
		default:
			search.Modules = append(search.Modules, id)
			functions += granted[id]
		}
	}
	if functions > docs.DefaultLimit {
		search.Limit = docs.LongPage
	}
	if functions > 0 {
		p.program.Search = &search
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
