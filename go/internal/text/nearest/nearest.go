// Package nearest words the refusal of a name that is not known.
package nearest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Name returns the known name that is fewest edits from name, whatever the letter case. known must not be empty.
func Name(name string, known []string) string {
	distance := func(candidate string) int {
		return levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate))
	}
	return slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
}

// Unknown is the error for a name that is none of a short list of choices.
func Unknown(what, name string, known []string) error {
	return fmt.Errorf("unknown %s %q (the nearest is %s): choose from %s", what, name, Name(name, known), strings.Join(known, ", "))
}
