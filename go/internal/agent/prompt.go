package agent

import (
	"example.com/gg/internal/config"
	"example.com/gg/internal/delegation"
	"example.com/gg/internal/prompt"
)

// FirstPrompt returns the facts of the system prompt that a run would send first. It needs no model.
func FirstPrompt(workspace string, settings *config.Config) (prompt.Facts, error) {
	r := &Run{config: settings, workspace: workspace, modelless: true}
	if err := r.resolveAll(); err != nil {
		return prompt.Facts{}, err
	}
	root := delegation.Member{ID: rootID, Profile: r.rootProfile()}
	return r.promptFacts(root, r.profileOf(root, progress{})), nil
}

func (r *Run) promptFacts(m delegation.Member, p *profile) prompt.Facts {
	return prompt.Facts{
		Arm: p.Sandbox.Language, Grants: p.Sandbox.Grants, Profile: p.Profile.Profile, Images: !p.textOnly.Load(), Skills: p.Skills.Skills,
		Roster: r.config.Describe(p.Roster), State: p.state, Exits: p.exits, HasParent: m.Parent != "", ReadOnlyMemories: p.readOnly,
	}
}

func (a *agent) writeSystem() (err error) {
	a.system, err = prompt.System(a.run.promptFacts(a.member, a.profile))
	a.Window.SetSystem(a.system)
	return err
}
