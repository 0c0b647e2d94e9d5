package python

import (
	"slices"

	"example.com/gg/internal/base/installed"
	"example.com/gg/internal/language"
)

// arraysPath is that of the guest with numpy and pandas. The linker sets it, unless the build leaves that guest out.
var arraysPath string

// noArrays names the entry among a program's modules that says why it cannot have them. No key can be the same.
const noArrays = "no arrays"

// withArrays gives that guest to a program that names either, also in a module that it reaches.
// A name in a string counts, since it may be imported from there, and the larger guest can do all that the other can.
func withArrays(p language.Prepared) language.Prepared {
	needs := func(source string) bool { return mentions(source, "numpy") || mentions(source, "pandas") }
	inModule := func(module language.GuestModule) bool { return module.Name != "" && needs(module.Source) }
	if !needs(p.Source) && !slices.ContainsFunc(p.Modules, inModule) {
		return p
	}
	switch extra := installed.Missing("pandas"); {
	case arraysPath == "":
		p.Modules = append(p.Modules, language.GuestModule{Name: noArrays, Source: "this gg was built without numpy and pandas"})
	case extra != "":
		p.Modules = append(p.Modules, language.GuestModule{Name: noArrays, Source: "numpy and pandas are not installed: they come with " + extra})
	default:
		p.Guest = &language.Guest{Path: arraysPath, Ahead: true}
	}
	return p
}
