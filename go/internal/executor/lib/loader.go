// Package lib is the code that one agent has loaded: the modules that its programs can import, and on-use scripts.
package lib

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/language"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/code"
)

// JournalName is the part of an agent's journal that holds its modules. A fork or a successor starts without it.
const JournalName = "modules"

// maxModules is how many modules an agent may have loaded.
const maxModules = 256

// Loader is not safe for concurrent use.
type Loader struct {
	box *sandbox.Sandbox
	// loaded holds each owner's module, and built those of them that this process has built.
	// A build is nil once a rejected replacement has overwritten its files.
	loaded *journal.Map[language.Module]
	built  map[string]*language.BuiltModule
	// rejected holds each owner's last module that did not compile, so that reading it again compiles nothing.
	rejected map[string]rejection
	// told holds the failures on import that the model has read.
	told map[sandbox.ModuleError]bool
	// untold are notices that have yet to be handed over.
	untold []string

	scripts scripts

	// tools are the profile's, and builtTools those of them that this agent has needed.
	tools      []*ToolModule
	builtTools map[*ToolModule]*language.BuiltModule
}

type rejection struct {
	module      language.Module
	diagnostics string
}

// New returns a loader with the modules that the journal holds. They are built again on first need.
func New(j *journal.Journal, box *sandbox.Sandbox) *Loader {
	return &Loader{
		box: box, loaded: journal.NewMap[language.Module](j, JournalName), built: map[string]*language.BuiltModule{},
		rejected: map[string]rejection{}, told: map[sandbox.ModuleError]bool{}, scripts: scripts{prepared: map[string]*script{}},
	}
}

// Use implements code.Loader.
func (l *Loader) Use(ctx context.Context, c code.Code) (diagnostics string, err error) {
	if c.Module == "" {
		l.unloadModule(c.Owner)
	} else if diagnostics, err = l.load(ctx, c); diagnostics != "" || err != nil {
		return diagnostics, err
	}
	l.scripts.enqueue(c)
	return "", nil
}

func (l *Loader) load(ctx context.Context, c code.Code) (diagnostics string, err error) {
	arm := l.box.Language()
	old, reloading := l.loaded.Get(c.Owner)
	module := language.Module{Key: old.Key, Extension: cmp.Or(c.Extension, arm.Modules.Extensions[0]), Source: c.Module}
	if !reloading {
		if l.loaded.Len() >= maxModules {
			return "", errTooManyModules()
		}
		module.Key = keyFor(c.Name, arm, l.keyTaken)
	}
	if last := l.rejected[c.Owner]; last.module == module {
		return last.diagnostics, nil
	}
	if module != old || l.built[c.Owner] == nil {
		// Building replaces the key's files, whatever comes of it.
		if l.built[c.Owner] != nil {
			l.built[c.Owner] = nil
		}
		built, failure, err := l.box.PrepareModule(ctx, module)
		if err != nil {
			return "", err
		}
		if failure != nil {
			l.rejected[c.Owner] = rejection{module, failure.Text}
			return failure.Text, nil
		}
		l.loaded.Set(c.Owner, module)
		l.hold(c.Owner, built)
	}
	l.box.Docs().ShowModule(module.Key)
	return "", nil
}

// hold puts a build within the reach of programs and of documentation searches.
func (l *Loader) hold(owner string, built *language.BuiltModule) {
	l.built[owner] = built
	l.box.Docs().AddModule(built, l.box.Language().Modules)
	maps.DeleteFunc(l.told, func(failure sandbox.ModuleError, _ bool) bool { return failure.Key == built.Key })
}

func (l *Loader) keyTaken(key string) bool {
	for _, module := range l.loaded.All() {
		if module.Key == key {
			return true
		}
	}
	return hasKey(l.tools, key)
}

// Unload implements code.Loader.
func (l *Loader) Unload(owner string) {
	l.unloadModule(owner)
	l.scripts.forget(owner)
}

func (l *Loader) unloadModule(owner string) {
	if module, loaded := l.loaded.Get(owner); loaded {
		l.box.Docs().RemoveModule(module.Key)
		l.loaded.Delete(owner)
	}
	delete(l.built, owner)
	delete(l.rejected, owner)
}

// modules returns every loaded module's build.
func (l *Loader) modules(ctx context.Context) (all []*language.BuiltModule, err error) {
	for owner, module := range l.loaded.All() {
		if l.built[owner] == nil {
			if err := l.rebuild(ctx, owner, module); err != nil {
				return nil, err
			}
		}
		if built := l.built[owner]; built != nil {
			all = append(all, built)
		}
	}
	return all, nil
}

// rebuild drops a module that is rejected now, as it may be once a run is resumed in another language or by a newer gg.
// The rejection of one that this very process accepted is a fault of gg's.
func (l *Loader) rebuild(ctx context.Context, owner string, module language.Module) error {
	arm := l.box.Language()
	why := otherLanguage(arm.Name)
	if hasKey(l.tools, module.Key) {
		why = keyGoesToTools
	} else if slices.Contains(arm.Modules.Extensions, module.Extension) {
		built, failure, err := l.box.PrepareModule(ctx, module)
		if err != nil {
			return err
		}
		if failure == nil {
			l.hold(owner, built)
			return nil
		}
		if _, accepted := l.built[owner]; accepted {
			return &language.Error{Band: language.Lowering, Message: "the module " + module.Key + " no longer builds:\n" + failure.Text}
		}
		why = failure.Text
	}
	l.unloadModule(owner)
	l.untold = append(l.untold, moduleDropped(module.Key, why))
	return nil
}

// Run runs a program with the loaded modules in its reach.
func (l *Loader) Run(ctx context.Context, source string) (*sandbox.Outcome, error) {
	modules, err := l.modules(ctx)
	if err != nil {
		return nil, err
	}
	tools, err := l.toolsFor(ctx, source)
	if err != nil {
		return nil, err
	}
	outcome, err := l.box.RunJob(ctx, sandbox.Job{Source: source, Modules: append(modules, tools...)})
	if err == nil {
		l.blameServers(source, outcome)
	}
	return outcome, err
}

// Notices words each module's failure to build again or to be imported, the first time that it happens.
func (l *Loader) Notices(outcome *sandbox.Outcome) (notices []string) {
	notices, l.untold = l.untold, nil
	for _, failure := range outcome.ModuleErrors {
		if !l.told[failure] {
			l.told[failure] = true
			notices = append(notices, moduleFailed(failure))
		}
	}
	return append(notices, outcome.Notices...)
}
