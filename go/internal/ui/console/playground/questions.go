package playground

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"

	"example.com/gg/gg"
)

// questions holds, by the ticket that a page has sent with its program, what that program waits to have approved.
type questions struct{ byTicket sync.Map }

// asker is one running program's way to its page.
type asker struct {
	scriptless bool
	unasked    atomic.Bool

	// floor is held for one question, and guards always: the capabilities that are approved for the rest of the program.
	floor  sync.Mutex
	always map[string]bool

	mu sync.Mutex
	// open is nil between questions, and count numbers them, so that a second click answers no second question.
	open  *question
	count int
}

type question struct {
	Request gg.ApprovalRequest
	Number  int
	answer  chan string
}

type askerKey struct{}

// open returns the context of a request's program. done reports whether a call was refused for want of a way to ask.
func (q *questions) open(r *http.Request) (_ context.Context, done func() (unasked bool)) {
	ticket := r.URL.Query().Get("ticket")
	a := &asker{always: map[string]bool{}, scriptless: ticket == ""}
	q.byTicket.Store(ticket, a)
	return context.WithValue(r.Context(), askerKey{}, a), func() bool {
		q.byTicket.CompareAndDelete(ticket, a)
		return a.unasked.Load()
	}
}

func approve(ctx context.Context, request gg.ApprovalRequest) (bool, error) {
	a, known := ctx.Value(askerKey{}).(*asker)
	if !known {
		return false, errors.New("a call that needs approval has come from no page")
	} else if a.scriptless {
		a.unasked.Store(true)
		return false, nil
	}
	a.floor.Lock()
	defer a.floor.Unlock()
	if a.always[request.Capability] {
		return true, nil
	}
	answers := make(chan string, 1)
	a.put(&question{Request: request, answer: answers})
	defer a.put(nil)
	select {
	case answer := <-answers:
		a.always[request.Capability] = answer == "all"
		return answer == "yes" || answer == "all", nil
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

func (a *asker) put(open *question) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.open = open; open != nil {
		a.count++
		open.Number = a.count
	}
}

// find is nil unless the request's program is waiting.
func (q *questions) find(r *http.Request) *question {
	found, running := q.byTicket.Load(r.URL.Query().Get("ticket"))
	if !running {
		return nil
	}
	a := found.(*asker)
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.open
}

func (q *questions) show(w http.ResponseWriter, r *http.Request) {
	if open := q.find(r); open != nil {
		area.Fragment(w, http.StatusOK, "question", open)
	} else {
		w.WriteHeader(http.StatusNoContent)
	}
}

func (q *questions) answer(w http.ResponseWriter, r *http.Request) {
	if open := q.find(r); open != nil && r.PostFormValue("number") == strconv.Itoa(open.Number) {
		select {
		case open.answer <- r.PostFormValue("answer"):
		default: // it has one
		}
	}
	w.WriteHeader(http.StatusNoContent)
}
