package operation

import (
	"slices"
	"strings"

	"example.com/gg/internal/text/nearest"
)

// Grants is what one agent may do.
type Grants struct {
	Capabilities []Capability
	// Asked are the capabilities whose every call needs approval.
	Asked []Capability
	// Operations narrows what the capabilities grant of the Table to these ids. Nil does not narrow.
	Operations []string
	// Withheld are ids that the profile's other settings rule out, such as those of another memory strategy.
	Withheld []string
	// HasExit says that a state machine drives the agent, and that its state has an exit.
	HasExit bool
	// Role decides how the agent ends. With none, it cannot.
	Role Role
}

// Allows is the one predicate that decides what runs, what the documentation shows and what the prompt lists.
func (g Grants) Allows(id string) bool {
	row, known := Find(id)
	return known && row.Gate.admits(g, id) && !slices.Contains(g.Withheld, id)
}

// Asks reports whether a call of an operation needs approval.
func (g Grants) Asks(id string) bool {
	return slices.ContainsFunc(g.Asked, func(c Capability) bool {
		row, _ := Find(id)
		return row.Gate == Gate(c) && !row.Unasked
	})
}

// Has reports whether a capability is on.
func (g Grants) Has(c Capability) bool { return slices.Contains(g.Capabilities, c) }

// Endings lists the operations that end an agent of this role.
func (g Grants) Endings() []string {
	var ids []string
	for _, row := range Table {
		if row.Gate == Gate(g.Role) {
			ids = append(ids, row.ID)
		}
	}
	return ids
}

// Gate is the test that an agent must pass to call an operation.
type Gate interface {
	admits(g Grants, id string) bool
}

// Always admits every agent.
var Always Gate = always{}

type always struct{}

func (always) admits(Grants, string) bool { return true }

// Machine admits an agent that has a state to go to.
var Machine Gate = machine{}

type machine struct{}

func (machine) admits(g Grants, _ string) bool { return g.HasExit }

// Role is an agent's part in a run. As a Gate, it admits agents of that role.
type Role string

// The roles.
const (
	Standard Role = "standard"
	Review   Role = "review"
)

func (r Role) admits(g Grants, _ string) bool { return g.Role == r }

// Capability is a switch over some operations.
type Capability string

// The capabilities.
const (
	ReadFile          Capability = "read-file"
	WriteFile         Capability = "write-file"
	EditFile          Capability = "edit-file"
	ListDir           Capability = "list-dir"
	Search            Capability = "search"
	Shell             Capability = "shell"
	DocViewClose      Capability = "docview-close"
	ManagedContext    Capability = "agent-managed-context"
	Tasks             Capability = "tasks"
	Memories          Capability = "memories"
	Compaction        Capability = "compaction"
	Skills            Capability = "skills"
	ProgramLibrary    Capability = "program-library"
	ProjectManagement Capability = "project-management"
	Subagents         Capability = "subagents"
	Exec              Capability = "exec"
	Fork              Capability = "fork"
	Tools             Capability = "tools"
)

// Network gates no operation, so it is not among the Capabilities. It can only be asked about.
const Network Capability = "network"

// Askable lists what can be asked about.
func Askable() []Capability { return append(Capabilities(), Network) }

func (c Capability) admits(g Grants, id string) bool {
	return g.Has(c) && (c != Fork || g.Has(Subagents)) && (g.Operations == nil || c == Tools || slices.Contains(g.Operations, id))
}

// NeedsAgents reports whether a capability starts or replaces agents, which only a run can do.
func (c Capability) NeedsAgents() bool {
	return c == ProjectManagement || c == Subagents || c == Exec || c == Fork
}

// Capabilities lists every capability that gates an operation.
func Capabilities() []Capability {
	var all []Capability
	for _, row := range Imports() {
		if c, ok := row.Gate.(Capability); ok && !slices.Contains(all, c) {
			all = append(all, c)
		}
	}
	return all
}

// Adjust returns base with the capabilities named in allow, and without those named in deny. A denial wins.
func Adjust(base []Capability, allow, deny []string) ([]Capability, error) {
	allowed, err := Parse(allow, Capabilities())
	if err != nil {
		return nil, err
	}
	denied, err := Parse(deny, Capabilities())
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(Capabilities(), func(c Capability) bool {
		return slices.Contains(denied, c) || !slices.Contains(base, c) && !slices.Contains(allowed, c)
	}), nil
}

// Parse reads names, each of which must be one of some capabilities.
func Parse(names []string, among []Capability) ([]Capability, error) {
	var known []string
	for _, c := range among {
		known = append(known, string(c))
	}
	parsed := make([]Capability, len(names))
	for i, name := range names {
		folded := strings.ToLower(strings.TrimSpace(name))
		if !slices.Contains(known, folded) {
			return nil, nearest.Unknown("capability", name, known)
		}
		parsed[i] = Capability(folded)
	}
	return parsed, nil
}
