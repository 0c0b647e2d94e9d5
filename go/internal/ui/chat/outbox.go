package chat

import (
	"context"
	"strings"
	"sync"

	tea "charm.land/bubbletea/v2"
)

// outbox hands text and messages to the program in order. It never makes a sender wait, as that may be the program itself.
type outbox struct {
	mu      sync.Mutex
	waiting []tea.Msg
	wake    chan struct{}
}

// printed is whole lines.
type printed string

func newOutbox() *outbox { return &outbox{wake: make(chan struct{}, 1)} }

func (o *outbox) Write(text []byte) (int, error) {
	o.print(string(text))
	return len(text), nil
}

func (o *outbox) print(text string) {
	if text != "" {
		o.send(printed(text))
	}
}

func (o *outbox) send(message tea.Msg) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.waiting = append(o.waiting, message)
	select {
	case o.wake <- struct{}{}:
	default:
	}
}

func (o *outbox) deliver(ctx context.Context, program *tea.Program) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-o.wake:
		}
		o.mu.Lock()
		messages := o.waiting
		o.waiting = nil
		o.mu.Unlock()
		for _, message := range messages {
			if text, isText := message.(printed); isText {
				// The foot may show a part of this text, and must not be drawn again below it.
				program.Send(frame{})
				program.Println(strings.TrimSuffix(string(text), "\n"))
			} else {
				program.Send(message)
			}
		}
	}
}
