// Package delegation is the host side of the delegation module, and the tree of a run's agents.
package delegation

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/sdk/session"
)

// Member is one agent's place in the tree. Run records store it, so its JSON form is a stored format.
type Member struct {
	ID      string `json:"id"`
	Profile string `json:"profile"`
	Parent  string `json:"parent,omitempty"`
	Depth   int    `json:"depth,omitempty"`
	// Issue is the one that it or its ancestor works on, and Workspace that issue's worktree.
	Issue     string `json:"issue,omitempty"`
	Workspace string `json:"workspace,omitempty"`
	// Hired marks an agent that the board started, and Reviewer one of those that reviews.
	Hired    bool `json:"hired,omitempty"`
	Reviewer bool `json:"reviewer,omitempty"`
	// Memories is its spawner's store.
	Memories Store `json:"memories,omitzero"`
	// Pending marks a fork that starts when its parent's turn ends.
	Pending bool `json:"pending,omitempty"`
	// Round rises each time that an agent which has ended is given more to do.
	Round int `json:"round,omitempty"`
	// Messages counts what it has been sent, of which the first is its brief.
	Messages int    `json:"messages"`
	Ended    *Ended `json:"ended,omitempty"`
}

// Store names a store of memories, and the profile whose settings it has.
type Store struct {
	Owner   string `json:"owner"`
	Profile string `json:"profile"`
}

// Ended is how an agent ended. Run records store it.
type Ended struct {
	// Status is that of a run, or empty for a fork that never started.
	Status  string          `json:"status"`
	Summary string          `json:"summary,omitempty"`
	Ending  *session.Ending `json:"ending,omitempty"`
}

// Work takes an agent to its end. It returns nil if the agent only stopped for now, and goes on when the run is resumed.
type Work func(context.Context, Member) *Ended

// ErrStopped is the answer to a wait for an agent that has stopped without ending.
var ErrStopped = errors.New("the agent has stopped")

// Tree is safe for concurrent use. It has its journal to itself, and commits each change.
type Tree struct {
	ctx   context.Context
	work  Work
	slots slots

	mu       sync.Mutex
	journal  *journal.Journal
	members  *journal.Map[Member]
	messages *journal.Map[string]
	live     map[string]*worker
}

// worker is an agent's goroutine.
type worker struct {
	ctx  context.Context
	stop context.CancelFunc
	done chan struct{}
	// awaited are the children that it is waiting for, and back the ticket that is queued when the last of them stops.
	awaited []string
	back    ticket
}

// NewTree returns the tree as the journal left it. Its agents work until ctx ends, at most maxParallel at once.
func NewTree(ctx context.Context, j *journal.Journal, maxParallel int, work Work) *Tree {
	return &Tree{
		ctx: ctx, work: work, slots: slots{free: maxParallel}, journal: j, live: map[string]*worker{},
		members: Members(j), messages: journal.NewMap[string](j, "messages"),
	}
}

// Members returns the agents in a tree's journal.
func Members(j *journal.Journal) *journal.Map[Member] { return journal.NewMap[Member](j, "members") }

// Resume starts each subagent that has not ended. The root and the board's agents are started by Hire.
func (t *Tree) Resume() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, m := range t.members.All() {
		if m.Parent != "" && !m.Hired {
			t.start(m)
		}
	}
}

// Member returns an agent's place in the tree.
func (t *Tree) Member(id string) Member {
	t.mu.Lock()
	defer t.mu.Unlock()
	m, _ := t.members.Get(id)
	return m
}

// Hire sees that an agent exists and has been given the brief of m's round, and waits for it and for all that it has
// started. If ctx ends first, they are stopped; for good, unless the whole tree is stopping.
func (t *Tree) Hire(ctx context.Context, m Member, brief string) (Ended, error) {
	t.mu.Lock()
	if known, ok := t.members.Get(m.ID); ok && known.Round >= m.Round {
		m = known
	} else {
		m.Messages = known.Messages
		m = t.post(m, brief)
	}
	err := t.journal.Commit()
	if err == nil {
		t.start(m)
	}
	t.mu.Unlock()
	if err != nil {
		return Ended{}, err
	}
	defer context.AfterFunc(ctx, func() { t.dismiss(m.ID) })()
	t.settle(m.ID)
	return t.await(ctx, m.ID)
}

// Reopen gives an agent one more message, whether or not it has ended. One that is new first gets its brief.
// It comes before the agent starts.
func (t *Tree) Reopen(m Member, brief, message string) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if known, ok := t.members.Get(m.ID); ok {
		m = known
	} else {
		m = t.post(m, brief)
	}
	m.Round, m.Ended = m.Round+1, nil
	t.post(m, message)
	return t.journal.Commit()
}

// Tell gives an agent that is at work a message for its next turn.
func (t *Tree) Tell(id, message string) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	m, _ := t.members.Get(id)
	t.post(m, message)
	return t.journal.Commit()
}

// DismissSubagents stops an agent's descendants for good.
func (t *Tree) DismissSubagents(id string) {
	for n := 1; t.Member(id+"."+strconv.Itoa(n)).ID != ""; n++ {
		t.dismiss(id + "." + strconv.Itoa(n))
	}
}

func within(id, branch string) bool {
	return branch == "" || id == branch || strings.HasPrefix(id, branch+".")
}

// dismiss stops an agent and its descendants.
func (t *Tree) dismiss(branch string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.ctx.Err() != nil {
		return
	}
	for id, m := range t.members.All() {
		if within(id, branch) && m.Ended == nil {
			m.Ended = &Ended{Summary: dismissed}
			t.members.Set(id, m)
			if w := t.live[id]; w != nil {
				w.stop()
			}
		}
	}
	_ = t.journal.Commit() // as in start
}

// post adds a message to an agent's inbox, and saves the agent.
func (t *Tree) post(m Member, message string) Member {
	t.messages.Set(m.ID+"/"+strconv.Itoa(m.Messages), message)
	m.Messages++
	t.members.Set(m.ID, m)
	return m
}

// Inbox returns an agent's messages from the nth on.
func (t *Tree) Inbox(id string, n int) (messages []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for m, _ := t.members.Get(id); n < m.Messages; n++ {
		message, _ := t.messages.Get(id + "/" + strconv.Itoa(n))
		messages = append(messages, message)
	}
	return messages
}

// start gives an agent a goroutine, unless it has one or needs none.
func (t *Tree) start(m Member) {
	if m.Ended != nil || m.Pending || t.live[m.ID] != nil {
		return
	}
	ctx, stop := context.WithCancel(t.ctx)
	w, place := &worker{ctx: ctx, stop: stop, done: make(chan struct{})}, make(ticket)
	t.live[m.ID] = w
	t.slots.admit(place)
	go func() {
		defer stop()
		t.slots.take(ctx, place)
		var ended *Ended
		if ctx.Err() == nil {
			ended = t.work(ctx, m)
		}

		t.mu.Lock()
		defer t.mu.Unlock()
		if ended != nil {
			m, _ = t.members.Get(m.ID)
			m.Ended = ended
			t.members.Set(m.ID, m)
			_ = t.journal.Commit() // a record that cannot be written stops each agent at its own next commit
		}
		delete(t.live, m.ID)
		close(w.done)
		// The parent joins the queue before the slot is free, or an agent that has not started would get it first.
		if parent := t.live[m.Parent]; parent != nil && !t.anyLive(parent.awaited) {
			t.wake(parent)
		}
		t.slots.give()
	}()
}

func (t *Tree) await(ctx context.Context, id string) (Ended, error) {
	t.mu.Lock()
	w := t.live[id]
	t.mu.Unlock()
	if w != nil {
		select {
		case <-w.done:
		case <-ctx.Done():
			return Ended{}, ctx.Err()
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if m, _ := t.members.Get(id); m.Ended != nil {
		return *m.Ended, nil
	}
	return Ended{}, errors.Join(ErrStopped, t.ctx.Err())
}

func (t *Tree) anyLive(ids []string) bool {
	return slices.ContainsFunc(ids, func(id string) bool { return t.live[id] != nil })
}

// wake queues an agent for a slot, if it is waiting for children.
func (t *Tree) wake(w *worker) {
	if w.awaited != nil {
		w.awaited = nil
		t.slots.resume(w.back)
	}
}

// outwait gives up an agent's slot until none of these children of its own is at work, or ctx ends.
func (t *Tree) outwait(ctx context.Context, id string, children []string) {
	t.mu.Lock()
	if !t.anyLive(children) {
		t.mu.Unlock()
		return
	}
	w, back := t.live[id], make(ticket)
	w.awaited, w.back = children, back
	t.slots.give()
	t.mu.Unlock()

	select {
	case <-back:
	case <-ctx.Done():
		t.mu.Lock()
		t.wake(w)
		t.mu.Unlock()
		t.slots.take(w.ctx, back)
	}
}

// Idle calls wait with an agent's slot given up.
func (t *Tree) Idle(id string, wait func()) {
	t.mu.Lock()
	w, back := t.live[id], make(ticket)
	t.mu.Unlock()
	t.slots.give()
	defer t.slots.take(w.ctx, back)
	defer t.slots.resume(back)
	wait()
}

// Settle waits until no agent is at work, and reports whether any was.
func (t *Tree) Settle() (waited bool) { return t.settle("") }

func (t *Tree) settle(branch string) (waited bool) {
	for {
		var busy *worker
		t.mu.Lock()
		for id, w := range t.live {
			if within(id, branch) {
				busy = w
			}
		}
		t.mu.Unlock()
		if busy == nil {
			return waited
		}
		<-busy.done
		waited = true
	}
}
