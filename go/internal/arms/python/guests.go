package python

import (
	"slices"

	"example.com/gg/internal/language"
)

// arraysPath is that of the guest with numpy and pandas. The linker sets it, unless the build leaves that guest out.
var arraysPath string

// guestFor returns that guest for a program that names either, also in a module that it reaches, and otherwise nil.
// A name in a string counts, since it may be imported from there, and the larger guest can do all that the other can.
func guestFor(source string, modules []language.GuestModule) *language.Guest {
	needs := func(source string) bool { return mentions(source, "numpy") || mentions(source, "pandas") }
	inModule := func(module language.GuestModule) bool { return module.Name != "" && needs(module.Source) }
	if arraysPath == "" || !needs(source) && !slices.ContainsFunc(modules, inModule) {
		return nil
	}
	return &language.Guest{Path: arraysPath, Ahead: true}
}
