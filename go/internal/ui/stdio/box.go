package stdio

import (
	"context"
	"encoding/json"
	"fmt"

	"example.com/gg/gg"
	"example.com/gg/internal/ui/present"
)

// box is one sandbox, with the programs that wait for it. The session's mutex guards it.
type box struct {
	session  *session
	name     string
	forModel bool
	// life ends when the host closes the sandbox.
	life context.Context
	end  context.CancelFunc

	// opened closes once sandbox or failure is set.
	opened  chan struct{}
	sandbox *gg.Sandbox
	failure error

	// last closes when the latest program has been answered.
	last     chan struct{}
	programs map[string]context.CancelFunc
	running  json.RawMessage
}

// open begins to open the sandbox that a message names. Only an "open" is answered here.
func (s *session) open(ctx context.Context, m incoming) *box {
	b := &box{session: s, name: m.Sandbox, forModel: m.ForModel, opened: make(chan struct{}), programs: map[string]context.CancelFunc{}}
	b.life, b.end = context.WithCancel(ctx)
	b.last, s.boxes[b.name] = b.opened, b
	s.work.Go(func() {
		defer close(b.opened)
		if b.sandbox, b.failure = b.newSandbox(m); b.failure != nil {
			b.giveUp()
		}
		switch {
		case m.Type != "open":
		case b.failure != nil:
			s.fail(m, b.failure)
		default:
			b.answer(m, outgoing{Type: "ready", Schema: version, Language: b.sandbox.Language(), Warnings: b.sandbox.Warnings()}, nil)
		}
	})
	return b
}

func (b *box) newSandbox(m incoming) (*gg.Sandbox, error) {
	options, err := b.session.options(m.Flags)
	if err != nil {
		return nil, &gg.UsageError{Err: err}
	}
	if b.forModel {
		options = present.Options(options)
	}
	options.Libraries, options.Approve = b.libraries(m.Libraries), b.approve
	return gg.NewSandboxContext(b.life, options)
}

// giveUp frees the name of a sandbox that could not be opened. Without a name, that ends the session.
func (b *box) giveUp() {
	s := b.session
	s.mu.Lock()
	defer s.mu.Unlock()
	if b.name == "" && b.life.Err() == nil {
		s.stop(b.failure)
	} else if s.boxes[b.name] == b {
		delete(s.boxes, b.name)
	}
	b.end()
}

func (b *box) answer(request incoming, m outgoing, err error) {
	if m.ID, m.Sandbox = request.ID, b.name; err != nil {
		b.session.fail(request, err)
	} else {
		b.session.send(m)
	}
}

// after does some work once the programs so far have been answered.
func (b *box) after(work func()) {
	previous, done := b.last, make(chan struct{})
	b.last = done
	b.session.work.Go(func() {
		defer close(done)
		<-previous
		work()
	})
}

// enqueue runs a program after those that came before it.
func (b *box) enqueue(m incoming) error {
	id, mu := string(m.ID), &b.session.mu
	if _, taken := b.programs[id]; taken {
		return fmt.Errorf("the id %s is that of a program which has not ended", id)
	}
	ctx, cancel := context.WithCancel(b.life)
	if id != "" {
		b.programs[id] = cancel
	}
	b.after(func() {
		defer cancel()
		mu.Lock()
		b.running = m.ID
		mu.Unlock()
		answer, err := outgoing{Type: "result"}, b.failure
		if err == nil {
			answer.Result, err = b.sandbox.Run(ctx, *m.Program)
		}
		if err == nil && b.forModel {
			answer.Text, _ = present.Result(answer.Result, present.DefaultBudget)
		}
		mu.Lock()
		delete(b.programs, id)
		mu.Unlock()
		b.answer(m, answer, err)
	})
	return nil
}

// lookUp answers a request for documentation, which waits for no program.
func (b *box) lookUp(m incoming) {
	<-b.opened
	answer, err := outgoing{Type: "docs"}, b.failure
	switch {
	case err != nil:
	case m.Type == "guide":
		answer.Text, err = b.sandbox.Guide()
	case m.Type == "read":
		answer.Text, err = present.Read(b.life, b.sandbox, m.Key, present.DefaultBudget)
	default:
		var page gg.DocsPage
		page, err = m.In(b.life, b.sandbox, present.DefaultBudget)
		answer.Page, answer.Text = &page, page.Text
	}
	b.answer(m, answer, err)
}

// close frees the name, cancels the programs, and answers once nothing is left of the sandbox.
func (b *box) close(m incoming) {
	delete(b.session.boxes, b.name)
	b.end()
	b.after(func() { b.answer(m, outgoing{Type: "closed"}, b.release()) })
}

func (b *box) release() error {
	if b.end(); b.sandbox == nil {
		return nil
	}
	return b.sandbox.Close()
}
