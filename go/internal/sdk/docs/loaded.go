package docs

import (
	"cmp"
	"slices"
	"strings"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/catalogue"
	"example.com/gg/internal/sdk/views"
)

// maxExportViews is how many functions a module may have and still open a view of each.
const maxExportViews = 64

type loadedModule struct {
	*language.BuiltModule
	style language.ModuleStyle
}

// AddModule puts a loaded module in the index, in place of any with its key.
func (d *Docs) AddModule(module *language.BuiltModule, style language.ModuleStyle) {
	added := loadedModule{module, style}
	d.changing(module.Key, func() { d.index().load(added) })
	d.loaded.Store(new(append(d.loadedBut(module.Key), added)))
}

// RemoveModule takes a loaded module out of the index, and closes its views.
func (d *Docs) RemoveModule(key string) {
	d.changing(key, func() { d.index().Remove(key) })
	d.loaded.Store(new(d.loadedBut(key)))
}

func (d *Docs) loadedBut(key string) []loadedModule {
	return slices.DeleteFunc(slices.Clone(*d.loaded.Load()), func(each loadedModule) bool { return each.Key == key })
}

func (x *Index) load(module loadedModule) {
	x.forget(module.Key)
	x.loaded[module.Key] = true
	x.Add(x.describe(module.BuiltModule, module.style))
}

// changing brings a module's open views into line with a change to its entries.
func (d *Docs) changing(module string, change func()) {
	x := d.index()
	before := keysOf(x.filter(func(e *entry) bool { return e.module.ID == module }))
	change()
	for _, key := range d.views.Labels(views.KindDocs) {
		if !slices.Contains(before, key) {
			continue
		}
		if x.byKey[key] == nil {
			d.views.Remove(views.KindDocs, key)
		} else {
			d.offer(key, ViewTypes{})
		}
	}
}

// ShowModule opens a view of each function of a loaded module. If it has none, or too many, the module's own view stands for them.
func (d *Docs) ShowModule(key string) {
	of := func(kind Kind) []string {
		return keysOf(d.index().filter(func(e *entry) bool { return e.module.ID == key && e.kind == kind }))
	}
	shown := of(KindFunction)
	if len(shown) == 0 || len(shown) > maxExportViews {
		shown = of(KindModule)
	}
	for _, name := range shown {
		d.offer(name, d.types)
	}
}

// offer opens a view that no program asked for. If the turn has no room for it, a later one can still open it.
func (d *Docs) offer(key string, types ViewTypes) { _ = d.open(key, types) }

// PathOf is how a program names the loaded module with this key.
func PathOf(key string, style language.ModuleStyle) string {
	return strings.TrimRight(style.Reach(key, "", language.ExportFunction), ".:")
}

// describe writes a module's exports as a catalogue. A value is filed with the types, as the other thing that is declared and not called.
func (x *Index) describe(module *language.BuiltModule, style language.ModuleStyle) *catalogue.Catalogue {
	key := module.Key
	described := &catalogue.Catalogue{Modules: []catalogue.Module{{
		ID: key, Path: PathOf(key, style), Import: style.ImportLine(key), Prose: catalogue.Prose{Brief: loadedBrief},
	}}}
	own := map[string]string{}
	for _, export := range module.Exports {
		if export.Kind == language.ExportType {
			own[export.Name] = style.Reach(key, export.Name, export.Kind)
		}
	}
	resolve := func(names []string) (keys []string) {
		for _, name := range names {
			if fqn := cmp.Or(own[name], x.sdkType(name)); fqn != "" && !slices.Contains(keys, fqn) {
				keys = append(keys, fqn)
			}
		}
		return keys
	}
	for _, export := range module.Exports {
		fqn := style.Reach(key, export.Name, export.Kind)
		brief, detail, _ := strings.Cut(strings.TrimSpace(export.Comment), "\n")
		prose := catalogue.Prose{Brief: strings.TrimSpace(brief), Detail: strings.TrimSpace(detail)}
		if export.Kind == language.ExportFunction {
			described.Functions = append(described.Functions, catalogue.Function{
				Module: key, Kind: catalogue.KindFunction, Name: export.Name, FQN: fqn, Prose: prose,
				Signatures: []catalogue.Signature{{Text: export.Declaration}},
				Returns:    resolve(export.ReturnTypes), Types: resolve(export.ParameterTypes),
			})
		} else {
			described.Types = append(described.Types, catalogue.Type{FQN: fqn, Module: key, Name: export.Name, Declaration: export.Declaration, Prose: prose})
		}
	}
	return described
}

// sdkType returns the key of the SDK's type that a signature's spelling ends in, or "".
func (x *Index) sdkType(name string) string {
	ending := "." + strings.TrimLeft(dotted(name), ".")
	for _, t := range x.known.Types {
		if !x.loaded[t.Module] && (strings.HasSuffix("."+dotted(t.FQN), ending) || ending == ".gg."+t.Name) {
			return t.FQN
		}
	}
	return ""
}
