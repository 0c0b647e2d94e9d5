package cpp

import (
	"regexp"
	"slices"
	"strings"
)

// hiddenKeyword is a macro that keeps a name from importers. It is as long as `static`, so no column moves.
const hiddenKeyword = "__hide"

var staticKeyword = regexp.MustCompile(`\bstatic\b`)

// shareState gives external linkage to a module's private variables. clang would otherwise make a second copy of
// each for a program that reaches it through a template or an inline function.
func shareState(unit string, namespace *node) string {
	stateful := map[string]bool{}
	anonymous := false
	namespace.walk("", false, func(d *node, prefix string, private bool) {
		if d.Kind != "NamespaceDecl" && (d.subject().Kind == "VarDecl" && !d.subject().Constexpr || holdsStatic(d)) {
			stateful[prefix+d.Name], anonymous = true, anonymous || private
		}
	})
	code, _ := mask(unit)
	var shared strings.Builder
	done := 0
	namespace.walk("", false, func(d *node, prefix string, _ bool) {
		start, name := d.Range.Begin.start(), d.Loc.start()
		switch {
		case start < done || name < start || name > len(unit):
		case d.Kind == "NamespaceDecl" && d.Name == "" && anonymous && strings.HasPrefix(code[start:], "namespace"):
			shared.WriteString(unit[done:start] + "inline namespace __private")
			done = start + len("namespace")
		case d.subject().StorageClass == "static" && stateful[prefix+d.Name]:
			if span := staticKeyword.FindStringIndex(code[start:name]); span != nil {
				shared.WriteString(unit[done:start+span[0]] + hiddenKeyword)
				done = start + span[1]
			}
		}
	})
	return shared.String() + unit[done:]
}

// holdsStatic reports whether a function or a class has a static variable.
func holdsStatic(n *node) bool {
	return slices.ContainsFunc(n.Inner, func(child *node) bool {
		return child.Kind == "VarDecl" && child.StorageClass == "static" && !child.Constexpr || holdsStatic(child)
	})
}
