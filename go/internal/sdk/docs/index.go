package docs

import (
	"slices"
	"strings"

	"example.com/gg/internal/language/catalogue"
)

// Kind is what an entry describes. It is the WIT enum doc-kind.
type Kind string

// The kinds of entry.
const (
	KindModule   Kind = "module"
	KindFunction Kind = "function"
	KindType     Kind = "type"
)

// kinds is in the order in which a result view groups its hits.
var kinds = []Kind{KindModule, KindFunction, KindType}

// Index is all the documentation that one agent can see.
type Index struct {
	allows func(operation string) bool
	// known is everything that was added, granted or not.
	known catalogue.Catalogue
	// loaded holds the ids of the modules that are loaded code, of which everything is visible.
	loaded map[string]bool
	// entries is what can be opened, in presentation order.
	entries []*entry
	byKey   map[string]*entry
}

// entry is a module, a function or a type.
type entry struct {
	kind      Kind
	key, name string
	catalogue.Prose
	module   catalogue.Module
	function *catalogue.Function
	declared *catalogue.Type
	// indirect marks a type that only other types name. It can be opened, but is not a hit.
	indirect bool
	loaded   bool
	// document is made by the first search.
	document *document
}

// NewIndex holds as much of an SDK as allows grants.
func NewIndex(sdk *catalogue.Catalogue, allows func(operation string) bool) *Index {
	x := &Index{allows: allows, loaded: map[string]bool{}}
	x.Add(sdk)
	return x
}

// Add takes in more modules, in place of any with the same ids. A function that names no operation, such as an export
// of loaded code, is always visible. It may refer to any type in the index.
func (x *Index) Add(more *catalogue.Catalogue) {
	for _, m := range more.Modules {
		x.forget(m.ID)
	}
	x.known.Modules = append(x.known.Modules, more.Modules...)
	x.known.Functions = append(x.known.Functions, more.Functions...)
	x.known.Types = append(x.known.Types, more.Types...)
	x.rebuild()
}

// Remove drops the module with this id, and all that it declares.
func (x *Index) Remove(module string) {
	delete(x.loaded, module)
	x.forget(module)
	x.rebuild()
}

func (x *Index) forget(id string) {
	x.known.Modules = slices.DeleteFunc(x.known.Modules, func(m catalogue.Module) bool { return m.ID == id })
	x.known.Functions = slices.DeleteFunc(x.known.Functions, func(f catalogue.Function) bool { return f.Module == id })
	x.known.Types = slices.DeleteFunc(x.known.Types, func(t catalogue.Type) bool { return t.Module == id })
}

func (x *Index) rebuild() {
	granted := slices.DeleteFunc(slices.Clone(x.known.Functions), func(f catalogue.Function) bool {
		return f.Operation != "" && !x.allows(f.Operation)
	})
	var direct []string
	for _, f := range granted {
		direct = append(direct, typesOf(&f)...)
	}
	reachable := x.closure(direct)

	x.entries, x.byKey = nil, map[string]*entry{}
	add := func(e *entry) {
		// Loaded code may give one name to a function and a type, and then the function has the key.
		if e.loaded = x.loaded[e.module.ID]; x.byKey[e.key] == nil {
			x.entries, x.byKey[e.key] = append(x.entries, e), e
		}
	}
	for _, m := range x.known.Modules {
		if x.loaded[m.ID] || slices.ContainsFunc(granted, func(f catalogue.Function) bool { return f.Module == m.ID }) {
			add(&entry{kind: KindModule, key: m.Path, name: lastPart(m.Path), Prose: m.Prose, module: m})
		}
		for _, f := range granted {
			if f.Module == m.ID {
				add(&entry{kind: KindFunction, key: f.FQN, name: f.Name, Prose: f.Prose, module: m, function: &f})
			}
		}
		// No grant bears on such a module.
		onlyTypes := !slices.ContainsFunc(x.known.Functions, func(f catalogue.Function) bool { return f.Module == m.ID && f.Operation != "" })
		for _, t := range x.known.Types {
			if t.Module == m.ID && (reachable[t.FQN] || x.loaded[m.ID] || onlyTypes) {
				add(&entry{
					kind: KindType, key: t.FQN, name: t.Name, Prose: t.Prose, module: m, declared: &t,
					indirect: !x.loaded[m.ID] && !slices.Contains(direct, t.FQN),
				})
			}
		}
	}
}

func typesOf(f *catalogue.Function) []string {
	return slices.Concat(f.Returns, f.Types, f.Throws)
}

// closure is the given types, and those that they name in turn.
func (x *Index) closure(types []string) map[string]bool {
	named := map[string][]string{}
	for _, t := range x.known.Types {
		named[t.FQN] = t.Types
	}
	reached := map[string]bool{}
	for queue := slices.Clone(types); len(queue) > 0; queue = queue[1:] {
		if fqn := queue[0]; !reached[fqn] {
			reached[fqn] = true
			queue = append(queue, named[fqn]...)
		}
	}
	return reached
}

func (x *Index) filter(keep func(*entry) bool) []*entry {
	return slices.DeleteFunc(slices.Clone(x.entries), func(e *entry) bool { return !keep(e) })
}

// visible returns the entries of those keys that the agent can see.
func (x *Index) visible(keys []string) []*entry {
	var found []*entry
	for _, key := range keys {
		if e := x.byKey[key]; e != nil {
			found = append(found, e)
		}
	}
	return found
}

// resolve finds a key, an operation's id, or the end of a key. Several entries may share a bare name.
func (x *Index) resolve(name string) []*entry {
	name = strings.TrimSuffix(strings.TrimSpace(name), "()")
	if e := x.byKey[name]; e != nil {
		return []*entry{e}
	}
	ending := "." + dotted(name)
	return x.filter(func(e *entry) bool {
		return strings.HasSuffix("."+dotted(e.key), ending) || name != "" && e.operation() == name ||
			e.kind == KindType && !e.loaded && ending == ".gg."+e.name // the SDK's root may export it again
	})
}

// operation is the id that the entry is the main binding of, if any.
func (e *entry) operation() string {
	if e.function == nil || e.function.AliasOf != "" {
		return ""
	}
	return e.function.Operation
}

func dotted(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(name, "::", "."), "/", ".")
}

func lastPart(name string) string { return name[strings.LastIndexAny(name, ".:/")+1:] }

// fold makes read_file, read-file and readFile the same.
func fold(name string) string { return wordJoiners.Replace(strings.ToLower(dotted(name))) }

var wordJoiners = strings.NewReplacer("_", "", "-", "", " ", "")
