package gates

import (
	"fmt"
	"strings"
)

// Cell is one check of one arm.
type Cell struct {
	Arm, Check string
}

// Exemptions lists the cells that are known to fail, each with words that its problem contains.
type Exemptions map[Cell]string

// RuntimeFailureExemptions holds the failures that an arm cannot report faithfully, by program.
var RuntimeFailureExemptions = Exemptions{}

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
