package agent

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor"
	"example.com/gg/internal/executor/opening"
	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sdk/session"
	"example.com/gg/internal/sdk/window"
)

// replies is the way in which an agent's model acts: by programs, in calls or as text, or by plain calls.
type replies interface {
	// offered are the functions that the model is given.
	offered() []model.Tool
	// present returns the window, and its messages' ids, as such a model can read it.
	present(messages []model.Message, refs []string) ([]model.Message, []string)
	// documents reports whether the model gets each operation's documentation without opening it.
	documents() bool
	// open takes the opening turn, as if the model had, and then opens a view of each file.
	open(ctx context.Context, files []string) error
	// accept puts a reply in the window, with its receipts, and returns the turn's work.
	accept(model.Message, record.Reply) (*turn, error)
	// perform does what is left of that work, and reports whether that in itself has given the model something to read.
	perform(context.Context, *turn) (answered bool, err error)
}

// manner is all that a reply mode decides about a profile.
type manner struct {
	surface executor.Surface
	wording
	// replies also returns the names of the plain tools on offer.
	replies func(*agent) (_ replies, tools []string, _ error)
}

var manners = map[string]manner{
	config.ReplyTool:  {executor.Programs, ofPrograms, func(a *agent) (replies, []string, error) { return programReplies{a, inCalls{}}, nil, nil }},
	config.ReplyText:  {executor.Programs, ofPrograms, func(a *agent) (replies, []string, error) { return programReplies{a, inText{a}}, nil, nil }},
	config.ReplyCalls: {executor.Calls, ofCalls, newPlainCalls},
}

// accept makes a reply the turn's work.
func (a *agent) accept(message model.Message) (err error) {
	event := record.Reply{Turn: a.progress.Turns, Text: message.Text}
	for _, reasoning := range message.Reasoning {
		event.Reasoning += reasoning.Text
	}
	if a.progress.Turn, err = a.replies.accept(message, event); err == nil && a.addressesPerson(message) {
		a.progress.Turn = &turn{Ending: &session.Ending{Kind: session.Reply, Summary: strings.TrimSpace(message.Text)}}
	}
	return err
}

// planOpening returns nil if there is to be no opening turn. The agent's role and store may grant other calls than its profile alone does.
func (a *agent) planOpening(settings config.OpeningTurn) (*opening.Plan, error) {
	plan, err := opening.NewPlan(a.profile.Sandbox.Language, a.profile.Sandbox.Grants, settings)
	if err != nil {
		return nil, err
	}
	for _, warning := range plan.Warnings {
		a.run.warn(a.id, warning)
	}
	if plan.Empty() {
		return nil, nil
	}
	return &plan, nil
}

// addReply appends a reply, and returns its calls, each with an id of its own.
func (a *agent) addReply(turn int, reply model.Message) []model.Call {
	if strings.TrimSpace(reply.Text) == "" && len(reply.Calls) == 0 {
		return nil // providers refuse an empty message
	}
	reply.Role, reply.Calls = model.Assistant, slices.Clone(reply.Calls)
	taken := a.Window.CallIDs()
	for i := range reply.Calls {
		// Some servers send no id, or the same one each time. This one has the nine letters and digits that the strictest want.
		for n := i; reply.Calls[i].ID == "" || taken[reply.Calls[i].ID]; n++ {
			reply.Calls[i].ID = fmt.Sprintf("g%05d%03d", turn, n)
		}
		taken[reply.Calls[i].ID] = true
	}
	a.Window.Add(window.Reply, turn, reply)
	return reply.Calls
}
