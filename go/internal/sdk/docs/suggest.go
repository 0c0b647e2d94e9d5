package docs

import (
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	maxSuggestions = 3
	// minStem keeps a word such as "to" from relating two names.
	minStem = 3
)

var firstWord = regexp.MustCompile(`^\p{Lu}?[\p{Ll}\pN]+`)

// suggest returns the visible keys that are most like an unknown name, all from the best tier that has any.
func (x *Index) suggest(name string) []string {
	bare := lastPart(strings.TrimSuffix(strings.TrimSpace(name), "()"))
	wanted, stem := fold(bare), strings.ToLower(firstWord.FindString(bare))
	distance := func(e *entry) int { return levenshtein.ComputeDistance(wanted, fold(e.name)) }
	sameKey := func(e *entry) bool {
		return fold(e.name) == wanted || e.operation() != "" && fold(lastPart(e.operation())) == wanted
	}
	sharedStem := func(e *entry) bool {
		own := strings.ToLower(firstWord.FindString(e.name))
		return len(stem) >= minStem && strings.HasPrefix(own, stem) || len(own) >= minStem && strings.HasPrefix(wanted, own)
	}
	misspelt := func(e *entry) bool { return distance(e) <= max(len(wanted)/3, min(2, len(wanted)/2)) }
	for _, tier := range []func(*entry) bool{sameKey, sharedStem, misspelt} {
		found := x.filter(tier)
		slices.SortStableFunc(found, func(a, b *entry) int { return distance(a) - distance(b) })
		if len(found) > 0 {
			return keysOf(found[:min(len(found), maxSuggestions)])
		}
	}
	return nil
}

func keysOf(entries []*entry) []string {
	keys := make([]string, len(entries))
	for i, e := range entries {
		keys[i] = e.key
	}
	return keys
}
