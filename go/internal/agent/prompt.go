package agent

import (
	"context"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor/prompt"
	"example.com/gg/internal/outside/tools"
	"example.com/gg/internal/sdk/delegation"
)

// FirstPrompt returns the facts of the system prompt that a run would send first. It needs no model.
func FirstPrompt(ctx context.Context, workspace string, settings *config.Config, servers []*tools.Server) (prompt.Facts, error) {
	return Options{Tools: servers}.FirstPrompt(ctx, workspace, settings)
}

// FirstPrompt is the function of that name, for a run with these options.
func (o Options) FirstPrompt(ctx context.Context, workspace string, settings *config.Config) (prompt.Facts, error) {
	r := &Run{config: settings, workspace: workspace, modelless: true, options: o}
	if err := r.resolveAll(); err != nil {
		return prompt.Facts{}, err
	}
	if err := r.connect(ctx); err != nil {
		return prompt.Facts{}, err
	}
	defer r.disconnect()
	root := delegation.Member{ID: rootID, Profile: r.rootProfile()}
	p := r.profileOf(root, progress{})
	facts := r.promptFacts(root, p)
	facts.Warnings = r.warnings
	replies, plainTools, err := (&agent{profile: p}).chooseReplies()
	if plainTools != nil {
		facts.Offered = replies.offered()
	}
	return facts, err
}

func (r *Run) promptFacts(m delegation.Member, p *profile) prompt.Facts {
	return prompt.Facts{
		Arm: p.Sandbox.Language, Grants: p.Sandbox.Grants, Profile: p.Profile.Profile, Images: !p.textOnly.Load(), Skills: p.Skills.Skills,
		Roster: r.config.Describe(p.Roster), State: p.state, Exits: p.exits, HasParent: m.Parent != "", ReadOnlyMemories: p.readOnly,
		Tools: p.ListTools(),
	}
}

func (a *agent) writeSystem() (err error) {
	a.system, err = prompt.System(a.run.promptFacts(a.member, a.profile))
	a.Window.SetSystem(a.system, a.replies.offered())
	return err
}
