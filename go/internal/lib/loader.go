// Package lib is the code that one agent has loaded: the modules that its programs can import, and on-use scripts.
package lib

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/gg/internal/code"
	"example.com/gg/internal/journal"
	"example.com/gg/internal/language"
	"example.com/gg/internal/sandbox"
)

// JournalName is the part of an agent's journal that holds its modules. A fork or a successor starts without it.
const JournalName = "modules"

// Loader is not safe for concurrent use.
type Loader struct {
	box *sandbox.Sandbox
	// loaded holds each owner's module, and built those of them that this process has built.
	loaded *journal.Map[language.Module]
	built  map[string]*language.BuiltModule
	// rejected holds each owner's last module that did not compile, so that reading it again compiles nothing.
	rejected map[string]rejection
	// told holds the failures on import that the model has read.
	told map[sandbox.ModuleError]bool

	queue    []code.Code
	prepared map[string]*script
}

type rejection struct {
	module      language.Module
	diagnostics string
}

// script is an on-use script, and its preparation against one build of its module.
type script struct {
	source   string
	module   *language.BuiltModule
	prepared *language.Prepared
}

// New returns a loader with the modules that the journal holds. They are built again on first need.
func New(j *journal.Journal, box *sandbox.Sandbox) *Loader {
	return &Loader{
		box: box, loaded: journal.NewMap[language.Module](j, JournalName), built: map[string]*language.BuiltModule{},
		rejected: map[string]rejection{}, told: map[sandbox.ModuleError]bool{}, prepared: map[string]*script{},
	}
}

// Use implements code.Loader.
func (l *Loader) Use(ctx context.Context, c code.Code) (diagnostics string, err error) {
	if c.Module != "" {
		if diagnostics, err = l.load(ctx, c); diagnostics != "" || err != nil {
			return diagnostics, err
		}
	}
	if c.OnUse != "" {
		l.queue = append(l.queue, c)
	}
	return "", nil
}

func (l *Loader) load(ctx context.Context, c code.Code) (diagnostics string, err error) {
	arm := l.box.Language()
	old, reloading := l.loaded.Get(c.Owner)
	module := language.Module{Key: old.Key, Extension: cmp.Or(c.Extension, arm.Modules.Extensions[0]), Source: c.Module}
	if !reloading {
		module.Key = keyFor(c.Name, arm, l.keyTaken)
	}
	if last := l.rejected[c.Owner]; last.module == module {
		return last.diagnostics, nil
	}
	if module != old || l.built[c.Owner] == nil {
		// Building replaces the key's files, whatever comes of it.
		delete(l.built, c.Owner)
		built, failure, err := l.box.PrepareModule(ctx, module)
		if err != nil {
			return "", err
		}
		if failure != nil {
			l.rejected[c.Owner] = rejection{module, failure.Text}
			return failure.Text, nil
		}
		l.loaded.Set(c.Owner, module)
		l.built[c.Owner] = built
	}
	return "", nil
}

func (l *Loader) keyTaken(key string) bool {
	for _, module := range l.loaded.All() {
		if module.Key == key {
			return true
		}
	}
	return false
}

// Unload implements code.Loader.
func (l *Loader) Unload(owner string) {
	l.loaded.Delete(owner)
	delete(l.built, owner)
	delete(l.rejected, owner)
}

// modules returns every loaded module's build.
func (l *Loader) modules(ctx context.Context) (all []*language.BuiltModule, err error) {
	for owner, module := range l.loaded.All() {
		if l.built[owner] == nil {
			built, failure, err := l.box.PrepareModule(ctx, module)
			if err != nil {
				return nil, err
			}
			if failure != nil {
				return nil, &language.Error{Band: language.Lowering, Message: fmt.Sprintf("the module %s no longer builds:\n%s", module.Key, failure.Text)}
			}
			l.built[owner] = built
		}
		all = append(all, l.built[owner])
	}
	return all, nil
}

// Run runs a program with the loaded modules in its reach.
func (l *Loader) Run(ctx context.Context, source string) (*sandbox.Outcome, error) {
	modules, err := l.modules(ctx)
	if err != nil {
		return nil, err
	}
	return l.box.RunJob(ctx, sandbox.Job{Source: source, Modules: modules})
}

// Notices words each module's failure on import, the first time that it happens.
func (l *Loader) Notices(outcome *sandbox.Outcome) (notices []string) {
	for _, failure := range outcome.ModuleErrors {
		if !l.told[failure] {
			l.told[failure] = true
			notices = append(notices, moduleFailed(failure))
		}
	}
	return notices
}

// RunScripts runs the on-use scripts that are waiting, adds their calls, logs and times to outcome, and returns what the model is to be told.
func (l *Loader) RunScripts(ctx context.Context, outcome *sandbox.Outcome) (notices []string, err error) {
	defer func() { l.queue = nil }()
	var ran []string
	asked := len(l.queue)
	for i := 0; i < len(l.queue); i++ {
		c := l.queue[i]
		// A script may set off others, but none twice, or one that reads its own skill would never end.
		if i >= asked && slices.Contains(ran, c.Owner) {
			continue
		}
		ran = append(ran, c.Owner)
		if _, err := l.modules(ctx); err != nil {
			return nil, err
		}
		s := l.prepared[c.Owner]
		if s == nil || s.source != c.OnUse || s.module != l.built[c.Owner] {
			s = &script{source: c.OnUse, module: l.built[c.Owner]}
			l.prepared[c.Owner] = s
		}
		job := sandbox.Job{Source: s.source, Script: true, Prepared: &s.prepared}
		if s.module != nil {
			job.Modules = []*language.BuiltModule{s.module}
		}
		result, err := l.box.RunJob(ctx, job)
		if err != nil {
			return nil, err
		}
		outcome.Add(result)
		notices = append(notices, l.Notices(result)...)
		if result.Failure != nil {
			notices = append(notices, scriptFailed(c.Name, result.Failure))
		}
	}
	return notices, nil
}
