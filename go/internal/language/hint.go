package language

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// MaxHint is the most bytes that a library hint takes.
const MaxHint = 1024

// LibraryHint tells the author of an unresolved import what can be imported: the libraries that resemble it, or else
// all of them. It is empty when the diagnostics complain of no import, where a list of libraries would only be noise.
func (r *Registered) LibraryHint(diagnostics string) string {
	reader, ok := r.Arm.(ImportReader)
	if !ok {
		return ""
	}
	unresolved := reader.UnresolvedImports(diagnostics)
	libraries := r.Catalogue().LibraryNames()
	if len(unresolved) == 0 || len(libraries) == 0 {
		return ""
	}
	similar := slices.DeleteFunc(slices.Clone(libraries), func(library string) bool {
		return !slices.ContainsFunc(unresolved, func(name string) bool { return resemble(name, library) })
	})
	if len(similar) > 0 {
		return fitNames("Available libraries with a similar name: ", similar)
	}
	return fitNames("Available libraries: ", libraries)
}

func fitNames(lead string, names []string) string {
	for kept := len(names); ; kept-- {
		hint := lead + strings.Join(names[:kept], ", ")
		if kept < len(names) {
			hint += fmt.Sprintf(" and %d more", len(names)-kept)
		}
		if len(hint) <= MaxHint {
			return hint
		}
	}
}

// resemble reports whether one name extends the other at a separator, or their last segments are within two edits.
func resemble(a, b string) bool {
	x, y := segments(a), segments(b)
	if len(x) == 0 || len(y) == 0 {
		return false
	}
	shared := min(len(x), len(y))
	return slices.Equal(x[:shared], y[:shared]) || levenshtein.ComputeDistance(x[len(x)-1], y[len(y)-1]) <= 2
}

func segments(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(`/.:<>"`, r) })
}
