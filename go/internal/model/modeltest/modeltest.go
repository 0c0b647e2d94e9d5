// Package modeltest is a scripted model on loopback. It speaks all three wire formats, and fails the test
// that sends it a request which the real API would refuse.
package modeltest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/gg/internal/model"
)

// ResponsesOnly is a model that is refused on Chat Completions, as OpenAI's current ones are.
const ResponsesOnly = "responses-only"

const useResponses = "Function tools with reasoning_effort are not supported for this model in /v1/chat/completions. " +
	"To use function tools, use /v1/responses or set reasoning_effort to 'none'."

// Models are one for each wire format.
var Models = []string{"openai/scripted", "openai/" + ResponsesOnly, "anthropic/scripted"}

// Step is the answer to one request.
type Step struct {
	// Programs are submit_program calls if the request offers tools, and otherwise the reply's text.
	Programs []string
	// Calls follow those of Programs. One without an id is given one.
	Calls           []model.Call
	Text, Reasoning string
	// Interleaved puts the reasoning before each call, and not just once at the start.
	Interleaved bool
	Usage       model.Usage
	// CutOff ends the reply as the output cap does.
	CutOff bool
	// Status, if 300 or more, fails the request. Body, if set, is sent as it is in place of the reply or the error.
	Status int
	Body   string
	// Header is added to the response's.
	Header http.Header
	// Stall goes silent in the middle of the reply, and Drop breaks the connection there.
	Stall, Drop bool
}

// Request is what came over the wire.
type Request struct {
	// Provider is "openai" or "anthropic", API is "chat", "responses" or "messages", and Model has no prefix.
	Provider, API, Model, System string
	// Messages are as the window holds them: what gg put into one result or one user's message is taken apart again.
	Messages []model.Message
	// Tools are the names of the functions on offer.
	Tools  []string
	Header http.Header
	Body   []byte
	// prefix is all that a reply's thinking is bound to.
	prefix string
}

// Server is a model that lasts until its test ends.
type Server struct {
	t      testing.TB
	url    string
	answer func(Request) Step

	mu       sync.Mutex
	requests []Request
}

// format is one provider's side of the wire.
type format struct {
	provider, api string
	decode        func(*Request) error
	events        func(Step, Request) []string
}

// Serve starts a server. Requests that overlap call answer concurrently.
func Serve(t testing.TB, answer func(Request) Step) *Server {
	s := &Server{t: t, answer: answer}
	routes := http.NewServeMux()
	routes.Handle("POST /v1/chat/completions", s.handler(format{"openai", "chat", decodeChat, chatEvents}))
	routes.Handle("POST /v1/responses", s.handler(format{"openai", "responses", decodeResponses, responsesEvents}))
	routes.Handle("POST /v1/messages", s.handler(format{"anthropic", "messages", decodeAnthropic, anthropicEvents}))
	server := httptest.NewServer(routes)
	s.url = server.URL
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return s
}

// Script answers with each step in turn, and refuses any request after the last.
func Script(steps ...Step) func(Request) Step {
	var mu sync.Mutex
	return func(Request) (next Step) {
		mu.Lock()
		defer mu.Unlock()
		if len(steps) == 0 {
			return Step{Status: http.StatusBadRequest, Body: errorBody("the script has no more steps")}
		}
		next, steps = steps[0], steps[1:]
		return next
	}
}

// URL is the base URL for a provider or one of its models, as its SDK's documentation would write it.
func (s *Server) URL(provider string) string {
	if strings.HasPrefix(provider, "openai") {
		return s.url + "/v1"
	}
	return s.url
}

// Requests returns the valid requests so far, in order, with those whose step was a failure.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) handler(f format) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // the client has gone
		}
		request := Request{Provider: f.provider, API: f.api, Header: r.Header, Body: body}
		if err = f.decode(&request); err == nil {
			err = checkConversation(request)
		}
		if err != nil {
			s.t.Errorf("%s would refuse this request: %v\n%s", f.provider, err, body)
			respond(w, r, Step{Status: http.StatusBadRequest, Body: errorBody(err.Error())}, f, request)
			return
		}
		if request.Model == ResponsesOnly && f.api == "chat" {
			respond(w, r, Step{Status: http.StatusBadRequest, Body: errorBody(useResponses)}, f, request)
			return
		}
		s.mu.Lock()
		s.requests = append(s.requests, request)
		number := len(s.requests)
		s.mu.Unlock()
		respond(w, r, s.answer(request).settled(request, number), f, request)
	}
}

// settled turns the step's programs into calls or text.
func (step Step) settled(request Request, number int) Step {
	var calls []model.Call
	if len(request.Tools) == 0 {
		step.Text += strings.Join(step.Programs, "\n")
	} else {
		for _, program := range step.Programs {
			calls = append(calls, model.Submit("", program))
		}
	}
	step.Calls = append(calls, step.Calls...)
	for i, call := range step.Calls {
		step.Calls[i].ID = cmp.Or(call.ID, fmt.Sprintf("call_%d_%d", number, i))
	}
	return step
}

// block is one part of a reply. A call's text is its arguments.
type block struct {
	text    string
	thought bool
	call    *model.Call
}

func (step Step) blocks() (blocks []block) {
	if step.Reasoning != "" {
		blocks = append(blocks, block{text: step.Reasoning, thought: true})
	}
	if step.Text != "" {
		blocks = append(blocks, block{text: step.Text})
	}
	for i, call := range step.Calls {
		if step.Interleaved && i > 0 {
			blocks = append(blocks, block{text: fmt.Sprint(step.Reasoning, " ", i+1), thought: true})
		}
		blocks = append(blocks, block{text: call.Arguments, call: &call})
	}
	return blocks
}

func respond(w http.ResponseWriter, r *http.Request, step Step, f format, request Request) {
	parts, contentType := []string{step.Body}, "text/event-stream"
	switch {
	case step.Body != "":
	case step.Status >= 300:
		parts[0] = errorBody(http.StatusText(step.Status))
	default:
		if parts = f.events(step, request); step.Stall || step.Drop {
			parts = parts[:max(1, len(parts)-4)]
		}
	}
	if json.Valid([]byte(parts[0])) {
		contentType = "application/json"
	}
	w.Header().Set("Content-Type", contentType)
	for name, values := range step.Header {
		w.Header()[name] = values
	}
	w.WriteHeader(cmp.Or(step.Status, http.StatusOK))
	for _, part := range parts {
		if _, err := io.WriteString(w, part); err != nil || http.NewResponseController(w).Flush() != nil {
			return
		}
	}
	if step.Stall {
		<-r.Context().Done()
	}
	if step.Stall || step.Drop {
		panic(http.ErrAbortHandler)
	}
}

type object = map[string]any

func encode(value any) string {
	data, _ := json.Marshal(value) // maps of strings and numbers always encode
	return string(data)
}

// errorBody is an error in a form that all the APIs use.
func errorBody(message string) string {
	return encode(object{"type": "error", "error": object{"message": message}})
}

// pieces splits text as a stream would, into a few deltas.
func pieces(text string) (all []string) {
	runes := []rune(text)
	for piece := range slices.Chunk(runes, min(len(runes)/3+1, 1024)) {
		all = append(all, string(piece))
	}
	return all
}
