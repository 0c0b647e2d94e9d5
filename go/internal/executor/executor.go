// Package executor is one agent without its model: a sandbox with every module bound to it, and the window that its
// programs fill. `gg exec` drives one directly, and the agent loop drives one with a model's replies.
package executor

import (
	"errors"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/executor/lib"
	"example.com/gg/internal/model/known"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/outside/tools"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/memories"
	"example.com/gg/internal/sdk/programs"
	"example.com/gg/internal/sdk/skills"
	"example.com/gg/internal/sdk/tasks"
	"example.com/gg/internal/sdk/window"
)

// Options say where an executor keeps its state.
type Options struct {
	// Journal keeps the agent's state, and Messages the text of its window. Both may be nil if nothing need last.
	Journal  *journal.Journal
	Messages window.Store
	// Memories is the store that the agent uses. The default is one that ends with it.
	Memories *memories.Store
}

// Executor is not safe for concurrent use.
type Executor struct {
	Box     *sandbox.Sandbox
	Window  *window.Window
	Context *window.Context
	Tasks   *tasks.Tasks

	grants   operation.Grants
	memories *memories.Memories
	skills   *skills.Skills
	programs *programs.Library
	loader   *lib.Loader
	inScript bool

	hidesPrinted bool
}

// New returns an executor as its journal left it. The caller must Close it.
func New(spec *Spec, options Options) (*Executor, error) {
	p, j := spec.Settings, options.Journal
	if j == nil {
		j = &journal.Journal{}
	}
	if options.Memories == nil {
		options.Memories = memories.NewStore(&journal.Journal{}, p.Memories)
	}
	box, err := sandbox.New(spec.Sandbox)
	if err != nil {
		return nil, err
	}
	e := &Executor{Box: box, grants: spec.Sandbox.Grants, hidesPrinted: p.HidesPrinted()}
	e.Window, err = window.Open(j, box.Views(), window.Options{
		Store: options.Messages, Size: known.Facts(p.Model).Window, Annotate: e.grants.Has(operation.ManagedContext),
	})
	if err != nil {
		return nil, errors.Join(err, box.Close())
	}
	e.Context = window.NewContext(j, e.Window, box.Files())
	e.loader = lib.New(j, box)
	loader := spec.means().open(e, spec)
	e.Tasks = tasks.New(j, p.Tasks)
	e.memories = memories.New(options.Memories, loader, spec.Sandbox.Language.ID)
	e.skills = skills.New(j, spec.Skills, loader)
	e.programs = programs.New(j, p.Programs)
	box.Bind(e.Context, e.Tasks, e.memories, e.skills, e.programs, operation.ToolFunc(tools.Caller(spec.Servers)))
	return e, nil
}

// Close releases the sandbox.
func (e *Executor) Close() error { return e.Box.Close() }

// TasksPin is the key of the tasks among the pins.
const TasksPin = "tasks"

// Pins returns the state that the model must always have before it.
func (e *Executor) Pins() []window.Pin {
	var pins []window.Pin
	for _, skill := range e.skills.Pinned() {
		pins = append(pins, window.Pin{Key: "skill:" + skill.Name, Heading: skillHeading, Body: skill.Body})
	}
	if e.grants.Has(operation.Memories) {
		pins = append(pins, window.Pin{Key: "memories", Heading: memoriesHeading, Body: e.memories.Pinned()})
	}
	return append(pins, window.Pin{Key: TasksPin, Heading: tasksHeading, Body: e.Tasks.Pinned()})
}
