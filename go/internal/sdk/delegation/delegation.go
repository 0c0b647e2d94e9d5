package delegation

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/sdk/argument"
)

const (
	// maxAgents bounds a run's agents, and maxMessages and maxMessageBytes what one of them is sent.
	maxAgents       = 10_000
	maxMessages     = 1000
	maxMessageBytes = 64 << 10
)

// JournalName is the part of an agent's journal that holds what it has asked for this turn.
const JournalName = "succession"

// Handle names an agent that was started.
type Handle struct{ ID, Slot, ModelID string }

// Status is the WIT enum agent-status.
type Status string

// Result is how a subagent ended.
type Result struct {
	ID      string
	Status  *Status
	Summary string
}

// Succession is a request to go on as another profile, or in another state. Run records store it.
type Succession struct {
	Profile string `json:"profile,omitempty"`
	State   string `json:"state,omitempty"`
	Message string `json:"message,omitempty"`
}

// Caller is the agent whose operations these are.
type Caller struct {
	// Member has the agent's present profile, and its own store of memories.
	Member
	// ModelID names its own model.
	ModelID  string
	MaxDepth int
	Roster   []string
	// Exits are the states that it may go to.
	Exits []string
	// Model returns the name of a profile's model.
	Model func(profile string) string
	// IssueBrief returns what an agent is told of an issue.
	IssueBrief func(id string) (string, error)
}

// Delegation is one agent's hand on the tree.
type Delegation struct {
	tree       *Tree
	caller     Caller
	succession *Succession
	// collected holds the children whose results a program has had, and collecting those of the program that is running.
	collected  *journal.Map[bool]
	collecting []string
}

// New returns an agent's operations. j is the agent's own journal.
func New(j *journal.Journal, tree *Tree, caller Caller) *Delegation {
	d := &Delegation{tree: tree, caller: caller, collected: journal.NewMap[bool](j, "collected")}
	j.Bind(JournalName, &d.succession)
	return d
}

// SpawnSubagent starts a child in the caller's workspace, and returns at once.
func (d *Delegation) SpawnSubagent(_ context.Context, agent string, prompt, issueID *string) (Handle, error) {
	if !slices.Contains(d.caller.Roster, agent) {
		return Handle{}, argument.OffRoster(agent, d.caller.Roster)
	}
	if (prompt == nil) == (issueID == nil) {
		return Handle{}, errPromptOrIssue()
	}
	if prompt != nil {
		return d.spawn(Member{Profile: agent}, *prompt)
	}
	brief, err := d.caller.IssueBrief(*issueID)
	if err != nil {
		return Handle{}, err
	}
	return d.spawn(Member{Profile: agent}, brief)
}

// Fork makes a child that starts, with a copy of the conversation, once the caller's turn has ended.
func (d *Delegation) Fork(_ context.Context, prompt string) (Handle, error) {
	handle, err := d.spawn(Member{Profile: d.caller.Profile, Pending: true}, prompt)
	handle.ModelID = d.caller.ModelID
	return handle, err
}

func (d *Delegation) spawn(child Member, brief string) (Handle, error) {
	if err := checkText("prompt", brief); err != nil {
		return Handle{}, err
	}
	if d.caller.Depth >= d.caller.MaxDepth {
		return Handle{}, errTooDeep(d.caller.MaxDepth)
	}
	t := d.tree
	t.mu.Lock()
	defer t.mu.Unlock()
	if parent, _ := t.members.Get(d.caller.ID); parent.Ended != nil {
		return Handle{}, errEnded(parent.ID) // it has been dismissed, and has yet to notice
	}
	if t.members.Len() >= maxAgents {
		return Handle{}, errTooMany("agents in a run", maxAgents)
	}
	// An id depends on its parent's own doings alone, so that a replay gives the same ones.
	child.ID = d.caller.ID + "." + strconv.Itoa(len(d.children())+1)
	child.Parent, child.Depth, child.Memories = d.caller.ID, d.caller.Depth+1, d.caller.Memories
	child.Issue, child.Workspace = d.caller.Issue, d.caller.Workspace
	child = t.post(child, brief)
	if err := t.journal.Commit(); err != nil {
		return Handle{}, err
	}
	t.start(child)
	return Handle{ID: child.ID, Slot: child.Profile, ModelID: d.caller.Model(child.Profile)}, nil
}

// children returns the caller's, in the order of spawning. The tree must be locked.
func (d *Delegation) children() (children []Member) {
	for {
		child, ok := d.tree.members.Get(d.caller.ID + "." + strconv.Itoa(len(children)+1))
		if !ok {
			return children
		}
		children = append(children, child)
	}
}

// WaitForSubagents blocks until the named children have ended, or all whose results the caller has not had.
func (d *Delegation) WaitForSubagents(ctx context.Context, ids *[]string) (results []Result, err error) {
	t := d.tree
	t.mu.Lock()
	children := d.children()
	t.mu.Unlock()
	chosen, err := d.choose(children, ids)
	if err != nil {
		return nil, err
	}
	t.outwait(ctx, d.caller.ID, chosen)
	for _, id := range chosen {
		ended := t.Member(id).Ended
		if ended == nil {
			<-ctx.Done() // a child stops without ending only when the whole tree does
			return nil, ctx.Err()
		}
		result := Result{ID: id, Summary: ended.Summary}
		if ended.Status != "" {
			result.Status = new(Status(strings.ReplaceAll(ended.Status, "_", "-")))
		}
		results = append(results, result)
	}
	d.collecting = append(d.collecting, chosen...)
	return results, nil
}

func (d *Delegation) choose(children []Member, ids *[]string) (chosen []string, err error) {
	named := ids != nil && len(*ids) > 0
	for _, child := range children {
		_, collected := d.collected.Get(child.ID)
		switch {
		case named && !slices.Contains(*ids, child.ID):
		case named && child.Pending:
			return nil, errNotStarted(child.ID)
		case named || !child.Pending && !collected && !slices.Contains(d.collecting, child.ID):
			chosen = append(chosen, child.ID)
		}
	}
	for i := 0; named && i < len(*ids); i++ {
		if id := (*ids)[i]; !slices.Contains(chosen, id) {
			return nil, errNoChild(id)
		}
	}
	return chosen, nil
}

// EndProgram notes the results that a program has had. Those of one that is cut off are lost with it, and so stay outstanding.
func (d *Delegation) EndProgram() {
	for _, id := range d.collecting {
		d.collected.Set(id, true)
	}
	d.collecting = nil
}

// SendMessage gives a child something to read at its next turn.
func (d *Delegation) SendMessage(_ context.Context, id, message string) error {
	if err := checkText("message", message); err != nil {
		return err
	}
	t := d.tree
	t.mu.Lock()
	defer t.mu.Unlock()
	switch child, ok := t.members.Get(id); {
	case !ok || child.Parent != d.caller.ID || child.Hired:
		return errNoChild(id)
	case child.Ended != nil:
		return errEnded(id)
	case child.Messages >= maxMessages:
		return errTooMany("messages to one agent", maxMessages)
	default:
		t.post(child, message)
		return t.journal.Commit()
	}
}

// TransitionState asks to go to another state once the turn has ended.
func (d *Delegation) TransitionState(_ context.Context, state string, note *string) error {
	if !slices.Contains(d.caller.Exits, state) {
		return errNoExit(state, d.caller.Exits)
	}
	return d.succeed(Succession{State: state}, note)
}

// Exec asks to go on as another profile once the turn has ended.
func (d *Delegation) Exec(_ context.Context, agent string, prompt *string) error {
	if !slices.Contains(d.caller.Roster, agent) {
		return argument.OffRoster(agent, d.caller.Roster)
	}
	return d.succeed(Succession{Profile: agent}, prompt)
}

func (d *Delegation) succeed(next Succession, message *string) error {
	if d.succession != nil {
		return errSecondSuccession()
	}
	if message != nil && strings.TrimSpace(*message) != "" {
		if err := checkText("message", *message); err != nil {
			return err
		}
		next.Message = *message
	}
	d.succession = &next
	return nil
}

// Succeeding reports whether a succession has been asked for.
func (d *Delegation) Succeeding() bool { return d.succession != nil }

// TakeSuccession returns the succession that was asked for, or nil, and forgets it.
func (d *Delegation) TakeSuccession() *Succession {
	next := d.succession
	d.succession = nil
	return next
}

// StartForks starts the forks that the caller has asked for, after seed has given each its copy. With no seed, they never start.
func (d *Delegation) StartForks(seed func(Member) error) error {
	t := d.tree
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, child := range d.children() {
		if !child.Pending {
			continue
		}
		if seed == nil {
			child.Ended = &Ended{Summary: forkNeverStarted}
		} else if err := seed(child); err != nil {
			return err
		}
		child.Pending = false
		t.members.Set(child.ID, child)
		if err := t.journal.Commit(); err != nil {
			return err
		}
		t.start(child)
	}
	return nil
}

func checkText(what, text string) error {
	switch {
	case strings.TrimSpace(text) == "":
		return argument.Blank(what)
	case len(text) > maxMessageBytes:
		return errTooMany("bytes in a "+what, maxMessageBytes)
	}
	return nil
}
