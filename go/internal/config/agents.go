package config

import (
	"maps"
	"slices"

	"example.com/gg/internal/text/nearest"
)

// DefaultProfile is the name of the top level, unless a named profile has taken it.
const DefaultProfile = "default"

// Machine is the `machine` section: a state machine that drives an agent.
type Machine struct {
	Initial string           `json:"initial" jsonschema:"The state to start in."`
	States  map[string]State `json:"states" jsonschema:"The states, by name."`
}

// State is one state of a machine.
type State struct {
	Agent string   `json:"agent" jsonschema:"The profile that the agent has in this state."`
	Exits []string `json:"exits,omitempty" jsonschema:"The states that it may go to."`
}

// Named returns the profile of that name.
func (c *Config) Named(name string) (Profile, bool) {
	if profile, ok := c.Profiles[name]; ok {
		return profile, true
	}
	return c.Profile, name == DefaultProfile
}

// KeyVariables names the environment variables that any of its models would send.
func (c *Config) KeyVariables() (names []string) {
	for _, p := range c.All() {
		names = Union(names, p.Model.Variables(), p.Compaction.Model.Variables())
	}
	return names
}

// references checks the names by which a profile refers to other profiles and to states.
func (c *Config) references(p Profile) (all []problem) {
	check := func(path, noun, name string, known []string) {
		if len(known) == 0 {
			all = append(all, problem{path: path, text: "there are no " + noun + "s"})
		} else if !slices.Contains(known, name) {
			all = append(all, problem{path: path, text: nearest.Unknown(noun, name, known).Error()})
		}
	}
	profiles := append(slices.Sorted(maps.Keys(c.Profiles)), DefaultProfile)
	check("board.mergeAgent", "profile", c.Board.MergeAgent, profiles)
	for i, name := range p.Roster {
		check(Item("roster", i), "profile", name, profiles)
	}
	if p.Machine != nil {
		states := slices.Sorted(maps.Keys(p.Machine.States))
		check("machine.initial", "state", p.Machine.Initial, states)
		for _, name := range states {
			path, state := "machine.states."+name, p.Machine.States[name]
			check(path+".agent", "profile", state.Agent, profiles)
			for i, exit := range state.Exits {
				check(Item(path+".exits", i), "state", exit, states)
			}
		}
	}
	return all
}

// Listing is a profile as a roster shows it.
type Listing struct {
	Name, Language, Description string
}

// Describe lists the named profiles.
func (c *Config) Describe(names []string) (all []Listing) {
	for _, name := range names {
		profile, _ := c.Named(name)
		all = append(all, Listing{name, profile.Language, profile.Description})
	}
	return all
}
