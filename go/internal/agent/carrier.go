package agent

import (
	"strings"

	"example.com/gg/internal/agent/heal"
	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
)

// carrier is where in a reply its programs are. Its first two methods are those of replies.
type carrier interface {
	offered() []model.Tool
	present(messages []model.Message, refs []string) ([]model.Message, []string)
	// clean returns a reply as the window is to hold it, and notes in the event what that took.
	clean(model.Message, *record.Reply) model.Message
	// programs returns what a reply submits, and carry the reply that submits one program.
	programs(model.Message) []string
	carry(program string) model.Message
	// lacking says what is wrong with a reply that has no program.
	lacking(model.Message) (errorType, notice string)
}

// inCalls is `reply: tool`.
type inCalls struct{}

func (inCalls) offered() []model.Tool { return []model.Tool{model.SubmitProgram} }

func (inCalls) present(messages []model.Message, refs []string) ([]model.Message, []string) {
	return messages, refs
}

func (inCalls) clean(reply model.Message, _ *record.Reply) model.Message { return reply }

// programs never searches the text beside a call for code.
func (inCalls) programs(reply model.Message) []string {
	programs := []string{}
	for _, call := range reply.Calls {
		if program, err := call.Program(); err == nil {
			programs = append(programs, program)
		}
	}
	return programs
}

func (inCalls) carry(program string) model.Message {
	return model.Message{Calls: []model.Call{model.Submit("", program)}}
}

func (inCalls) lacking(reply model.Message) (errorType, notice string) {
	if len(reply.Calls) == 0 {
		return missingCall, howToSubmit
	}
	return missingProgram, howToSubmit
}

// inText is `reply: text`.
type inText struct{ agent *agent }

func (inText) offered() []model.Tool { return nil }

// present rewrites a predecessor's calls as plain text, for a model that knows nothing of them.
func (c inText) present(messages []model.Message, refs []string) (plain []model.Message, plainRefs []string) {
	for i, message := range asText(messages) {
		if message.Role == model.Receipt {
			continue
		}
		if len(message.Calls) > 0 {
			message = model.Message{Role: model.Assistant, Text: strings.Join(inCalls{}.programs(message), "\n")}
			if strings.TrimSpace(message.Text) == "" {
				continue
			}
		}
		if len(messages[i].Calls) > 0 || messages[i].Role == model.Receipt {
			refs[i] = c.agent.run.record.Message(c.agent.id, message)
		}
		plain, plainRefs = append(plain, message), append(plainRefs, refs[i])
	}
	return plain, plainRefs
}

// clean shows the model what ran, so that the line numbers in an error are those of its own message.
func (c inText) clean(reply model.Message, event *record.Reply) model.Message {
	reply.Text, event.Healing = heal.Heal(reply.Text, c.agent.profile.Sandbox.Language, c.agent.profile.Settings.Healing)
	reply.Calls = nil
	return reply
}

// programs also reads calls, since a run may be resumed as text in the middle of a turn that made some.
func (c inText) programs(reply model.Message) []string {
	if len(reply.Calls) > 0 || strings.TrimSpace(reply.Text) == "" || heal.OnlyProse(reply.Text, c.agent.profile.Sandbox.Language) {
		return inCalls{}.programs(reply)
	}
	return []string{reply.Text}
}

func (inText) carry(program string) model.Message { return model.Message{Text: program} }

func (c inText) lacking(model.Message) (errorType, notice string) {
	return missingProgram, notAProgram(c.agent.profile)
}
