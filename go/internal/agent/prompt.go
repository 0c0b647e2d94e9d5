package agent

import (
	"context"
	"errors"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor/prompt"
	"example.com/gg/internal/language"
	"example.com/gg/internal/model"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/delegation"
)

// Preview is what a run would send first.
type Preview struct {
	Arm    *language.Registered
	System string
	// Tools are the plain ones, of which an agent that writes programs has none.
	Tools []model.Tool
	// Warnings say what the run would go without.
	Warnings []string
}

// NewPreview assembles a run as New does, but needs no model, no approver and no record.
func NewPreview(ctx context.Context, workspace string, settings *config.Config, options Options) (Preview, error) {
	r, err := sketch(workspace, settings, options)
	if err == nil {
		err = r.connect(ctx)
	}
	if err != nil {
		return Preview{}, err
	}
	defer r.disconnect()
	p := r.root()
	preview := Preview{Arm: p.Sandbox.Language, Warnings: r.outside.Warnings}
	replies, plainTools, err := p.replies(&agent{profile: p})
	if err != nil {
		return Preview{}, err
	} else if plainTools != nil {
		preview.Tools = replies.offered()
	}
	preview.System, err = r.system(delegation.Member{}, p)
	return preview, err
}

// CheckSkills lists the skills that the root agent would go without. It starts no server, and leaves all else to a launch.
func CheckSkills(workspace string, settings *config.Config) error {
	r, err := sketch(workspace, settings, Options{})
	if err != nil {
		return nil
	}
	return errors.Join(r.root().Skills.Problems...)
}

// Check finds what would stop New, short of starting a server.
func Check(workspace string, settings *config.Config, options Options) error {
	_, err := (&Run{options: options, config: settings, workspace: workspace}).check()
	return err
}

func sketch(workspace string, settings *config.Config, options Options) (*Run, error) {
	options.Approve = func(context.Context, sandbox.Request) (bool, error) { return false, nil }
	r := &Run{config: settings, workspace: workspace, modelless: true, options: options}
	return r, r.resolveAll()
}

func (r *Run) system(m delegation.Member, p *profile) (string, error) {
	facts := p.Facts()
	facts.Images, facts.Roster, facts.State, facts.Exits = !p.textOnly.Load(), r.config.Describe(p.Settings.Roster), p.state, p.exits
	facts.HasParent, facts.ReadOnlyMemories, facts.Conversation = m.Parent != "", p.readOnly, r.conversation
	return prompt.System(facts)
}

func (a *agent) writeSystem() (err error) {
	a.system, err = a.run.system(a.member, a.profile)
	a.Window.SetSystem(a.system, a.replies.offered())
	return err
}
