package executor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor/lib"
	"example.com/gg/internal/executor/prompt"
	"example.com/gg/internal/language"
	"example.com/gg/internal/launch"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/outside/tools"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/docs"
	"example.com/gg/internal/sdk/shell"
	"example.com/gg/internal/sdk/skills"
	"example.com/gg/internal/workspace/system"
)

// Spec is a resolved profile: all that an executor is made from. Agents can share one, since As and At return copies.
type Spec struct {
	Settings config.Profile
	Sandbox  sandbox.Options
	Skills   *skills.Set
	// Servers are the outside tools that AddTools has added, and Tools the modules that were printed of them.
	Servers []*tools.Server
	Tools   []*lib.ToolModule

	surface Surface
}

// Host is what a command gives every profile that it resolves.
type Host struct {
	Workspace   string
	Confinement launch.Confinement
	// Defaults are the capabilities that a profile need not allow.
	Defaults []operation.Capability
	Approve  sandbox.Approver
	// Surface is Programs unless it is set.
	Surface Surface
}

// Resolve looks up a profile's names and reads its skills. Its error refuses the launch.
func Resolve(settings config.Profile, host Host) (*Spec, error) {
	arm, languageErr := registry.Lookup(settings.Language)
	if languageErr == nil {
		languageErr = arm.Missing()
	}
	grants, grantsErr := settings.Grants(host.Defaults)
	if err := errors.Join(languageErr, grantsErr); err != nil {
		return nil, err
	}
	s := &Spec{Settings: settings, surface: host.Surface, Sandbox: sandbox.Options{
		Language: arm, Spell: arm.Spell, Workspace: host.Workspace, Origin: host.Workspace, Confinement: host.Confinement, Approve: host.Approve,
		Grants: grants, SDKOnly: settings.SDKOnly, Limits: settings.ProgramLimits, DocViewTypes: new(docs.ViewTypes(settings.DocViewTypes)),
	}}
	if settings.ReadFile.Mode == "default-cap" {
		s.Sandbox.LineCap = settings.ReadFile.LineCap
	}
	if settings.Shell.Mode == "offload" {
		s.Sandbox.Offload = &shell.Offload{MaxLines: settings.Shell.MaxLines, MaxChars: settings.Shell.MaxChars}
	}
	s.means().fit(s)
	var err error
	s.Skills, err = lib.ReadSkills(s.Settings.Skills, host.Workspace, arm, s.Sandbox.Grants)
	s.Sandbox.ReadOnly = s.Skills.Folders
	asks := func(c operation.Capability) bool {
		return grants.Has(c) || c == operation.Network && grants.Has(operation.Shell)
	}
	if i := slices.IndexFunc(grants.Asked, asks); i >= 0 && host.Approve == nil {
		const nobody = "calls of %s need approval, but there is nobody to ask: run gg on a terminal or, in Go, set Options.Approve"
		err = errors.Join(err, fmt.Errorf(nobody, grants.Asked[i]))
	}
	return s, err
}

func (s *Spec) means() Surface { return cmp.Or(s.surface, Programs) }

// Part is what an agent's place in a run adds to its profile, or takes from it.
type Part struct {
	Reviewer bool
	// Memories are those of the store that it uses, whose strategy decides its calls.
	Memories config.Memories
	// Driven says that a state machine drives it, and HasExit that its state has an exit.
	Driven, HasExit bool
}

// As returns the spec of an agent that plays a part.
func (s Spec) As(part Part) *Spec {
	grants := &s.Sandbox.Grants
	s.Settings.Memories, grants.Withheld, grants.HasExit = part.Memories, part.Memories.Withheld(), part.HasExit
	if part.Driven {
		grants.Withheld = append(grants.Withheld, "delegation.exec")
	}
	if part.Reviewer {
		grants.Role = operation.Review
	}
	s.means().fit(&s)
	return &s
}

// Seat is what one agent has to itself. Each field means what it does in sandbox.Options, and may be left out.
type Seat struct {
	Agent, Workspace, TempDir, OutputDir string

	Deadline   time.Time
	Refuse     func(operation.Row) string
	Observer   sandbox.Observer
	OnCommand  func(command string, exitCode *int32, took time.Duration)
	OnAccess   func(system.Access, *apierror.Error) error
	AskDenials bool
	Lasting    *sandbox.Lasting
}

// At returns the spec of the agent in a seat.
func (s Spec) At(seat Seat) *Spec {
	box := &s.Sandbox
	box.Agent, box.Workspace, box.TempDir, box.OutputDir = seat.Agent, cmp.Or(seat.Workspace, box.Workspace), seat.TempDir, seat.OutputDir
	box.Deadline, box.Refuse, box.Observer, box.OnCommand = seat.Deadline, seat.Refuse, seat.Observer, seat.OnCommand
	box.OnAccess, box.AskDenials, box.Lasting = seat.OnAccess, seat.AskDenials, seat.Lasting
	return &s
}

// Facts are those of a prompt that do not depend on a run or a model.
func (s *Spec) Facts() prompt.Facts {
	facts := prompt.Facts{Arm: s.Sandbox.Language, Grants: s.Sandbox.Grants, Profile: s.Settings, Skills: s.Skills.Skills, Confinement: s.Sandbox.Confinement}
	for _, module := range s.Tools {
		facts.Tools = append(facts.Tools, prompt.ToolModule{
			Key: module.Key, Path: docs.PathOf(module.Key, facts.Arm.Modules), Brief: module.Brief(),
			Count: len(module.Server.Tools), Exports: func() []language.Export { return module.Exports(s.Sandbox) },
		})
	}
	return facts
}
