package gates

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Cell is one check of one arm.
type Cell struct {
	Arm, Check string
}

// Exemptions lists the cells that are known to fail, each with words that its problem contains.
// A comment on each row gives the reason.
type Exemptions map[Cell]string

// RuntimeFailureExemptions holds the failures that an arm cannot report faithfully, by program.
var RuntimeFailureExemptions = Exemptions{}

// AuthorshipExemptions holds the steps at which an arm changes its author's text.
var AuthorshipExemptions = Exemptions{}

// CapabilityExemptions holds the operations that an arm does not bind, by id.
var CapabilityExemptions = Exemptions{}

// Tables is all of the above.
var Tables = []Exemptions{RuntimeFailureExemptions, AuthorshipExemptions, CapabilityExemptions}

// Findings holds every check that a gate made of one arm, with its problem or nil.
type Findings map[string]error

// Review judges every finding, and the listings that are not among them.
func (e Exemptions) Review(arm string, findings Findings) error {
	checks := slices.Sorted(maps.Keys(findings))
	err := e.Unchecked(arm, checks)
	for _, check := range checks {
		err = errors.Join(err, e.Judge(Cell{arm, check}, findings[check]))
	}
	return err
}

// Unchecked complains of the arm's listings that name none of these checks.
func (e Exemptions) Unchecked(arm string, checks []string) error {
	var problems Problems
	for cell := range e {
		if cell.Arm == arm && !slices.Contains(checks, cell.Check) {
			problems.Addf("%s has no check %s: delete its exemption", arm, cell.Check)
		}
	}
	return problems.Err()
}

// Judge returns what is wrong with a cell: a problem that is not listed, or a listing that no longer describes one.
func (e Exemptions) Judge(cell Cell, problem error) error {
	known, listed := e[cell]
	switch {
	case !listed:
		return problem
	case problem == nil:
		return fmt.Errorf("%s now passes %s: delete its exemption", cell.Arm, cell.Check)
	case !strings.Contains(problem.Error(), known):
		return fmt.Errorf("%s is exempt from %s for %q, but now fails another way: %w", cell.Arm, cell.Check, known, problem)
	}
	return nil
}
