package agent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/gg/internal/agent/heal"
	"example.com/gg/internal/config"
	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sdk/window"
)

// accept puts a reply in the window, with its receipts, and makes its programs the turn's work.
func (a *agent) accept(message model.Message) error {
	number := a.progress.Turns
	event := record.Reply{Turn: number, Text: message.Text}
	for _, reasoning := range message.Reasoning {
		event.Reasoning += reasoning.Text
	}
	if a.tools != nil {
		a.acceptCalls(message, event)
		return nil
	}
	if a.profile.Reply == config.ReplyText {
		// The model is shown what ran, so that the line numbers in an error are those of its own message.
		message.Text, event.Healing = heal.Heal(message.Text, a.profile.Sandbox.Language, a.profile.Healing)
		message.Calls = nil
	}
	ids, err := a.addSubmission(number, message)
	if err != nil {
		return err
	}
	event.Programs = a.programs(message)
	a.emit(event)

	t := &turn{IDs: ids}
	switch {
	case len(event.Programs) > 0:
	case a.profile.Reply == config.ReplyText:
		t.ErrorType, t.Notices = missingProgram, []string{emptyReply}
	case len(message.Calls) == 0:
		t.ErrorType, t.Notices = missingCall, []string{howToSubmit}
	default:
		t.ErrorType, t.Notices = missingProgram, []string{howToSubmit}
	}
	a.progress.Turn = t
	return nil
}

// programs returns what a reply submits. Text beside a call is never searched for code.
func (a *agent) programs(reply model.Message) []string {
	programs := []string{}
	if a.profile.Reply == config.ReplyText && strings.TrimSpace(reply.Text) != "" {
		programs = append(programs, reply.Text)
	}
	for _, call := range reply.Calls {
		if program, err := call.Program(); err == nil {
			programs = append(programs, program)
		}
	}
	return programs
}

// ownReply is the message in which the model would have submitted a program.
func (a *agent) ownReply(program string) model.Message {
	if a.profile.Reply == config.ReplyText {
		return model.Message{Text: program}
	}
	return model.Message{Calls: []model.Call{model.Submit("", program)}}
}

// addSubmission appends a reply, and a receipt for each of its calls. It returns the library id of each program in it.
func (a *agent) addSubmission(turn int, reply model.Message) (ids []string, err error) {
	for range a.programs(reply) {
		id, err := a.Receipt()
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	unreceipted := ids
	for _, call := range a.addReply(turn, reply) {
		receipt := model.Message{Role: model.Receipt, CallID: call.ID}
		if _, err := call.Program(); err != nil {
			receipt.Text = unusableCall(err)
		} else {
			receipt.Text, unreceipted = cmp.Or(unreceipted[0], receiptOK), unreceipted[1:]
		}
		a.Window.Add(window.Receipt, turn, receipt)
	}
	return ids, nil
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
