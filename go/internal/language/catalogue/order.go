package catalogue

import "slices"

// moduleOrder is every module's id, in the order in which modules are always presented.
var moduleOrder = []string{
	"files", "shell", "board", "tasks", "memories", "docs", "views", "context", "delegation", "skills", "programs",
	"session", "core",
}

// Sort puts modules, functions and types in presentation order. Within a module they keep the order of their source.
func (c *Catalogue) Sort() {
	sortByModule(c.Modules, func(m Module) string { return m.ID })
	sortByModule(c.Functions, func(f Function) string { return f.Module })
	sortByModule(c.Types, func(t Type) string { return t.Module })
}

func sortByModule[T any](entries []T, module func(T) string) {
	slices.SortStableFunc(entries, func(a, b T) int {
		return slices.Index(moduleOrder, module(a)) - slices.Index(moduleOrder, module(b))
	})
}
