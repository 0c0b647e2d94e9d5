// Package executor is one agent without its model: a sandbox with every module bound to it, and the window that its
// programs fill. `gg exec` drives one directly, and the agent loop drives one with a model's replies.
package executor

import (
	"errors"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/config"
	"example.com/gg/internal/executor/lib"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/outside/tools"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/code"
	"example.com/gg/internal/sdk/docs"
	"example.com/gg/internal/sdk/memories"
	"example.com/gg/internal/sdk/programs"
	"example.com/gg/internal/sdk/shell"
	"example.com/gg/internal/sdk/skills"
	"example.com/gg/internal/sdk/tasks"
	"example.com/gg/internal/sdk/window"
)

// Profile is a configured profile with its names looked up and its skills read. Agents can share one.
type Profile struct {
	config.Profile
	// Sandbox lacks only what belongs to one agent: its workspace, folders and observers.
	Sandbox sandbox.Options
	Skills  *skills.Set
	// Tools are those that AddTools has added.
	Tools []*lib.ToolModule
	// Servers are the same, whether or not they are modules.
	Servers []*tools.Server
}

// Resolve checks a profile, given the capabilities that its command grants by default. Its error refuses the launch.
func Resolve(settings config.Profile, workspace string, defaults []operation.Capability, role operation.Role) (*Profile, error) {
	arm, languageErr := registry.Lookup(settings.Language)
	grants, grantsErr := settings.Grants(defaults, role)
	if err := errors.Join(languageErr, grantsErr); err != nil {
		return nil, err
	}
	options := sandbox.Options{
		Language: arm, Workspace: workspace, Grants: grants, SDKOnly: settings.SDKOnly,
		Timeout: settings.TimeoutSecs.Duration(), Memory: settings.MaxMemoryBytes, DocViewTypes: new(docs.ViewTypes(settings.DocViewTypes)),
	}
	if settings.ReadFile.Mode == "default-cap" {
		options.LineCap = settings.ReadFile.LineCap
	}
	if settings.Shell.Mode == "offload" {
		options.Offload = &shell.Offload{MaxLines: settings.Shell.MaxLines, MaxChars: settings.Shell.MaxChars}
	}
	set, err := lib.ReadSkills(settings.Skills, workspace, options.Language, options.Grants)
	options.ReadOnly = set.Folders
	return &Profile{Profile: settings, Sandbox: options, Skills: set}, err
}

// Options configure an executor.
type Options struct {
	Profile *Profile
	// Sandbox is the profile's, with this agent's own parts filled in.
	Sandbox sandbox.Options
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
}

// New returns an executor as its journal left it. The caller must Close it.
func New(options Options) (*Executor, error) {
	p, j := options.Profile, options.Journal
	if j == nil {
		j = &journal.Journal{}
	}
	if options.Memories == nil {
		options.Memories = memories.NewStore(&journal.Journal{}, p.Memories)
	}
	box, err := sandbox.New(options.Sandbox)
	if err != nil {
		return nil, err
	}
	e := &Executor{Box: box, grants: options.Sandbox.Grants}
	e.Window, err = window.Open(j, box.Views(), window.Options{
		Store: options.Messages, Size: p.Model.ContextWindow, Annotate: e.grants.Has(operation.ManagedContext),
	})
	if err != nil {
		return nil, errors.Join(err, box.Close())
	}
	e.Context = window.NewContext(j, e.Window, box.Files())
	e.loader = lib.New(j, box)
	e.bindTools(p)
	var loader code.Loader = e.loader
	if options.Sandbox.ToolName != nil {
		loader = noCode{}
	}
	e.Tasks = tasks.New(j, p.Tasks)
	e.memories = memories.New(options.Memories, loader, options.Sandbox.Language.ID)
	e.skills = skills.New(j, p.Skills, loader)
	e.programs = programs.New(j, p.Programs)
	box.Bind(e.Context, e.Tasks, e.memories, e.skills, e.programs)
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
