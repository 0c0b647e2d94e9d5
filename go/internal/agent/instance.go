package agent

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/provider/replay"
	"example.com/gg/internal/sdk/delegation"
	"example.com/gg/internal/sdk/memories"
)

// resolveAll checks the settings, and makes ready every profile that the run can come to use.
func (r *Run) resolveAll() error {
	if err := r.config.Validate(); err != nil {
		return err
	}
	r.profiles = map[string]*profile{}
	var problems []error
	for queue := []string{r.rootProfile()}; len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		if r.profiles[name] != nil {
			continue
		}
		settings, _ := r.config.Named(name)
		if name == topLevel {
			settings = r.config.Profile
		}
		if strings.HasPrefix(r.config.Model.Name, replay.Prefix) {
			settings.Model.Name = r.config.Model.Name // a recording holds every agent's replies
		}
		if settings.Machine != nil {
			for _, state := range settings.Machine.States {
				queue = append(queue, state.Agent)
			}
		}
		p, err := r.resolve(name, settings)
		if r.profiles[name] = p; err != nil && len(r.profiles) > 1 {
			err = fmt.Errorf("in the profile %s: %w", name, err)
		}
		if problems = append(problems, err); err != nil {
			continue
		}
		grants := p.Sandbox.Grants
		if grants.Has(operation.Subagents) || grants.Has(operation.Exec) || grants.Has(operation.ProjectManagement) {
			queue = append(queue, settings.Roster...)
		}
		if grants.Has(operation.ProjectManagement) {
			queue = append(queue, r.config.Board.MergeAgent)
		}
	}
	return errors.Join(problems...)
}

// checkMembers refuses to resume under a configuration that has no place for one of the run's agents.
func (r *Run) checkMembers() error {
	for id, m := range delegation.Members(r.record.Journal(treeID)).All() {
		var now progress
		r.record.Journal(id).Bind(progressName, &now)
		current := cmp.Or(now.Profile, m.Profile)
		for _, name := range []string{m.Profile, current, cmp.Or(m.Memories.Profile, current)} {
			if r.profiles[name] == nil {
				return fmt.Errorf("the agent %s needs the profile %s, which is no longer on any roster", id, name)
			}
		}
		if machine := r.profiles[current].Settings.Machine; machine != nil && now.State != "" && machine.States[now.State].Agent == "" {
			return fmt.Errorf("the agent %s is in the state %s, which its machine no longer has", id, now.State)
		}
	}
	return nil
}

// topLevel is the name of the root's profile where a named one has taken the usual name. No profile's name is blank.
const topLevel = " "

func (r *Run) rootProfile() string {
	if _, taken := r.config.Profiles[config.DefaultProfile]; taken {
		return topLevel
	}
	return config.DefaultProfile
}

// root is the profile that the root agent starts with.
func (r *Run) root() *profile {
	return r.profileOf(delegation.Member{ID: rootID, Profile: r.rootProfile()}, progress{})
}

// profileOf returns the profile that an agent has now, with what its place in the run adds to it or takes from it.
func (r *Run) profileOf(m delegation.Member, now progress) *profile {
	p := *r.profiles[cmp.Or(now.Profile, m.Profile)]
	machine := p.Settings.Machine
	if machine != nil {
		name := cmp.Or(now.State, machine.Initial)
		p = *r.profiles[machine.States[name].Agent]
		p.state, p.exits = name, machine.States[name].Exits
	}
	p.store = r.storeOf(m, p.name)
	p.readOnly = p.Settings.Memories.Scope == config.ReadOnly
	p.Spec = p.As(executor.Part{
		Reviewer: m.Reviewer, Memories: r.profiles[p.store.Profile].Settings.Memories, Driven: machine != nil, HasExit: len(p.exits) > 0,
	})
	return &p
}

// storeOf names the memories that an agent has under a profile.
func (r *Run) storeOf(m delegation.Member, profile string) delegation.Store {
	switch settings := r.profiles[profile].Settings.Memories; {
	case settings.Scope == config.Shared:
		return delegation.Store{Owner: "memories@" + profile, Profile: profile}
	case settings.Scope != config.Isolated && m.Memories.Owner != "":
		return m.Memories
	default:
		// An agent keeps its own through a succession, unless the strategy changes.
		return delegation.Store{Owner: "memories:" + m.ID + ":" + string(settings.Strategy), Profile: profile}
	}
}

func (r *Run) openStore(store delegation.Store) *memories.Store {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stores[store.Owner] == nil {
		r.stores[store.Owner] = memories.NewStore(r.record.Journal(store.Owner), r.profiles[store.Profile].Settings.Memories)
	}
	return r.stores[store.Owner]
}

// refuse says why a granted call is barred for now, if it is.
func (a *agent) refuse(row operation.Row) string {
	if a.profile.readOnly && (slices.Contains(memoryWrites, row.ID) || row.ID == "memories.delete_memory") {
		return memoriesReadOnly
	}
	return a.refuseWhileOwing(row)
}
