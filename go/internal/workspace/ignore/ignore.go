// Package ignore decides which paths a stack of gitignore files excludes.
package ignore

import "strings"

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
		inner.prefix = strings.TrimSuffix(dir, "/") + "/"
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

// Excludes reports whether the rules exclude path itself, which is spelled from the same root as their directories.
// It does not look at path's parents: a walk must not enter an excluded directory.
func (r *Rules) Excludes(path string, isDir bool) bool {
	if r == nil {
		return false
	}
	names := strings.Split(path, "/")
	for ; r != nil; r = r.outer {
		if !strings.HasPrefix(path, r.prefix) {
			continue
		}
		below := names[strings.Count(r.prefix, "/"):]
		for i := len(r.patterns) - 1; i >= 0; i-- {
			if p := &r.patterns[i]; p.matches(below, isDir) {
				return !p.negated
			}
		}
	}
	return false
}
