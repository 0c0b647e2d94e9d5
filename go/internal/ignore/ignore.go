// Package ignore decides which paths a stack of gitignore files excludes.
package ignore

import (
	"slices"
	"strings"
)

// Rules is an immutable stack of ignore files. The nil *Rules excludes nothing.
type Rules struct {
	outer    *Rules
	prefix   string
	patterns []pattern
}

// With returns r overridden by an ignore file that holds text and governs dir, which is "." for the root.
func (r *Rules) With(dir, text string) *Rules {
	inner := &Rules{outer: r}
	if dir != "." {
		inner.prefix = dir + "/"
	}
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		if p, ok := parse(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")); ok {
			inner.patterns = append(inner.patterns, p)
		}
	}
	if len(inner.patterns) == 0 {
		return r
	}
	return inner
}

// Excludes reports whether the rules exclude path itself, which is relative to the root.
// It does not look at path's parents: a walk must not enter an excluded directory.
func (r *Rules) Excludes(path string, isDir bool) bool {
	name := path[strings.LastIndexByte(path, '/')+1:]
	for ; r != nil; r = r.outer {
		below, ok := strings.CutPrefix(path, r.prefix)
		if !ok {
			continue
		}
		for _, p := range slices.Backward(r.patterns) {
			if p.matches(below, name, isDir) {
				return !p.negated
			}
		}
	}
	return false
}
