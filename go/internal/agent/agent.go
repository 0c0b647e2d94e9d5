package agent

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/executor"
	"example.com/gg/internal/executor/instructions"
	"example.com/gg/internal/model"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sdk/board"
	"example.com/gg/internal/sdk/delegation"
	"example.com/gg/internal/sdk/session"
	"example.com/gg/internal/sdk/window"
)

// agent is one conversation with a model, and the sandbox that its programs run in.
type agent struct {
	// prompted are the ids of its last request's messages.
	prompted []string
	id       string
	member   delegation.Member
	run      *Run
	profile  *profile
	journal  *journal.Journal
	*executor.Executor
	delegation   *delegation.Delegation
	board        *board.Operations
	calls        *callLog
	acting       acting
	background   background
	replies      replies
	instructions *instructions.Instructions

	// system is the system prompt.
	system   string
	progress progress
	// timing is this process's share of the turn in hand.
	timing  record.TurnTiming
	started time.Time
}

const progressName = "progress"

// progress is how far an agent has come. Run records store it, so its JSON form is a stored format.
type progress struct {
	// Turns counts model calls, and Replies those of them that were answered.
	Turns   int `json:"turns"`
	Replies int `json:"replies"`
	// Inherited is how many of Turns do not count against its ceiling: a fork's parent's, or those before a follow-up.
	Inherited int `json:"inherited,omitempty"`
	// Profile and State are set by a succession.
	Profile string `json:"profile,omitempty"`
	State   string `json:"state,omitempty"`
	// Read counts the messages that it has been given, and Round is the last that it has begun.
	Read  int `json:"read"`
	Round int `json:"round,omitempty"`
	// Switched says that the run has gone on with a person after it began without one, or the reverse.
	Switched bool `json:"switched,omitempty"`
	// ConsecutiveErrors and Recent, which is true for each of the last turns that was an error, feed the ceilings.
	ConsecutiveErrors int    `json:"consecutiveErrors"`
	Recent            []bool `json:"recent,omitempty"`
	// Turn is the reply that is being worked through.
	Turn *turn `json:"turn,omitempty"`
	// Debt is a compaction that the agent owes.
	Debt *debt `json:"debt,omitempty"`
	// Result is set once the agent has ended for good.
	Result *result `json:"result,omitempty"`
}

// result is how an agent ended.
type result struct {
	Status  record.Status   `json:"status"`
	Summary string          `json:"summary,omitempty"`
	Error   string          `json:"error,omitempty"`
	Ending  *session.Ending `json:"ending,omitempty"`
	// RunWide marks a ceiling that every agent of the run is about to meet.
	RunWide bool `json:"-"`
}

func (r *Run) openAgent(m delegation.Member) (_ *agent, err error) {
	id := m.ID
	a := &agent{id: id, member: m, run: r, journal: r.record.Journal(id)}
	a.calls = &callLog{agent: a}
	a.journal.Bind(progressName, &a.progress)
	p := r.profileOf(m, a.progress)
	a.profile = p
	a.acting, a.background = acting{run: r, scope: a.reach()}, background{run: r, scope: a.reach()}
	followedUp := id == rootID && a.progress.Round < m.Round
	if a.progress.Round < m.Round {
		a.progress.Round, a.progress.Result = m.Round, nil
	}
	if r.record.Past.Summary != nil {
		// Whoever resumes a run that errors stopped means to give it a new chance.
		a.progress.ConsecutiveErrors, a.progress.Recent = 0, nil
	}

	var tools []string
	if a.replies, tools, err = p.replies(a); err != nil {
		return nil, err
	}
	spec := p.At(executor.Seat{
		Agent: id, Workspace: m.Workspace, Deadline: r.deadline, Refuse: a.refuse, Observer: a.calls, OnCommand: a.calls.command, OnAccess: a.calls.access,
		TempDir: filepath.Join(r.record.Dir(), tempFolder, id), OutputDir: filepath.Join(r.record.Dir(), "output", id),
		AskDenials: r.options.Sitting != nil, Lasting: a.lasting(),
	})
	spec.Sandbox.Approve = a.acting.around(spec.Sandbox.Approve)
	a.Executor, err = executor.New(spec, executor.Options{Journal: a.journal, Messages: messages{a}, Memories: r.openStore(p.store)})
	if err != nil {
		return nil, err
	}
	m.Profile, m.Memories = p.name, p.store
	a.delegation = delegation.New(a.journal, r.tree, delegation.Caller{
		Member: m, ModelID: p.Settings.Model.Name, MaxDepth: r.config.MaxDepth, Roster: p.Settings.Roster, Exits: p.exits, IssueBrief: r.board.Brief,
		Model: func(name string) string {
			return r.profileOf(delegation.Member{Profile: name}, progress{}).Settings.Model.Name
		},
	})
	a.board = r.board.For(a.journal, board.Caller{ID: id, Issue: m.Issue, Roster: p.Settings.Roster})
	a.Box.Bind(a.delegation, a.board)
	if followedUp {
		a.dropOldTask()
	}
	surface := record.AgentSurface{
		Profile: p.name, State: p.state, Parent: m.Parent, Issue: m.Issue, Role: string(p.Sandbox.Grants.Role),
		Language: p.Sandbox.Language.ID, Model: p.Settings.Model.Name, Tools: tools,
		Operations: slices.DeleteFunc(operation.IDs(), func(id string) bool { return !p.Sandbox.Grants.Allows(id) }),
	}
	a.emit(surface)
	return a, nil
}

func (a *agent) close() {
	if err := a.Close(); err != nil {
		a.run.warn(a.id, err.Error())
	}
	a.background.close()
}

func (a *agent) emit(event record.Event) { a.run.record.Emit(a.id, event) }

// loop takes turns until the agent ends. An error is a fault of gg's, or ctx's.
func (a *agent) loop(ctx context.Context) (result, error) {
	if err := a.writeSystem(); err != nil {
		return result{}, err
	}
	a.instructions = instructions.Find(ctx, a.journal, a.Box.Files(), a.run.options.OwnInstructions, func(warning string) { a.run.warn(a.id, warning) })
	if lasting := a.lasting(); lasting != nil {
		a.background.adopt(lasting.Background())
	}
	if a.Window.Empty() {
		if err := a.begin(ctx); err != nil {
			return result{}, err
		}
	}
	for {
		if err := a.journal.Commit(); err != nil {
			return result{}, err
		}
		var stop *result
		var err error
		switch {
		case a.progress.Result != nil:
			return *a.progress.Result, a.delegation.StartForks(nil)
		case ctx.Err() != nil:
			return result{}, ctx.Err()
		case a.progress.Turn != nil:
			err = a.work(ctx)
		default:
			if err = a.between(ctx); err != nil {
				return result{}, err
			}
			if stop = a.ceiling(); stop == nil {
				stop, err = a.ask(ctx)
			}
		}
		if err != nil {
			return result{}, err
		}
		if stop != nil {
			return *stop, a.journal.Commit()
		}
	}
}

// begin fills a fresh window: the task, then the opening turn.
func (a *agent) begin(ctx context.Context) error {
	a.Window.Say(window.Task, 0, taskHeading, a.run.tree.Inbox(a.id, 0)[0])
	a.progress.Read = 1
	a.Window.Pin(0, a.pins())
	var files []string
	if a.id == rootID {
		files = a.run.options.Files
	}
	return a.replies.open(ctx, files)
}

// pins is the state that the model always has before it.
func (a *agent) pins() []window.Pin {
	// A token is some four bytes, so the instructions take at most a quarter of the window.
	pins := slices.Concat(a.instructions.Pins(a.Window.Size()), a.company(), a.Pins())
	if a.profile.Sandbox.Grants.Has(operation.ProjectManagement) {
		pins = append(pins, window.Pin{Key: "board", Heading: boardHeading, Body: a.run.board.Pinned()})
	}
	return pins
}

// messages keeps a window's messages in the run's record.
type messages struct{ *agent }

func (m messages) Save(message model.Message) string { return m.run.record.Message(m.id, message) }

func (m messages) Load(ref string) (model.Message, bool) {
	message, ok := m.run.record.Load(ref)
	if ok {
		m.Save(message) // so that the listener has heard of it before a prompt refers to it
	}
	return message, ok
}
