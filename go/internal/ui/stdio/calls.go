package stdio

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"example.com/gg/gg"
)

// maxTimeout keeps a library's timeout within a Duration.
const maxTimeout = 365 * 24 * time.Hour

var errHungUp = errors.New("the host closed gg's input, so it cannot answer")

// libraries makes each call of the host's tools a message.
func (b *box) libraries(declared []library) (all []gg.Library) {
	for _, l := range declared {
		seconds := min(max(l.TimeoutSecs, -maxTimeout.Seconds()), maxTimeout.Seconds())
		made := gg.Library{Name: l.Name, Description: l.Description, Timeout: time.Duration(seconds * float64(time.Second))}
		for _, tool := range l.Tools {
			made.Tools = append(made.Tools, gg.Tool{
				Name: tool.Name, Description: tool.Description, InputSchema: unlessNull(tool.InputSchema), OutputSchema: unlessNull(tool.OutputSchema),
				Call: func(ctx context.Context, arguments json.RawMessage) (json.RawMessage, error) {
					return b.ask(ctx, outgoing{Type: "call", Library: l.Name, Tool: tool.Name, Arguments: arguments})
				},
			})
		}
		all = append(all, made)
	}
	return all
}

func unlessNull(schema json.RawMessage) json.RawMessage {
	if string(schema) == "null" {
		return nil
	}
	return schema
}

// approve takes any answer but true as a no.
func (b *box) approve(ctx context.Context, request gg.ApprovalRequest) (bool, error) {
	arguments := map[string]string{}
	for _, argument := range request.Arguments {
		arguments[argument.Name] = argument.Value
	}
	answer, err := b.ask(ctx, outgoing{Type: "ask", Capability: request.Capability, Operation: request.Operation, Arguments: arguments})
	return err == nil && string(answer) == "true", ctx.Err()
}

// ask sends the host a question, and waits for its "return".
func (b *box) ask(ctx context.Context, question outgoing) (json.RawMessage, error) {
	s, answers := b.session, make(chan incoming, 1)
	s.mu.Lock()
	s.lastCall++
	question.Call, question.Sandbox, question.Run = s.lastCall, b.name, b.running
	s.calls[question.Call] = answers
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.calls, question.Call)
	}()
	s.send(question)
	select {
	case answer := <-answers:
		return answer.outcome()
	case <-ctx.Done():
		s.send(outgoing{Type: "abandon", Sandbox: b.name, Call: question.Call, Run: question.Run})
		return nil, ctx.Err()
	case <-s.hungUp:
		if len(answers) > 0 {
			return (<-answers).outcome()
		}
		return nil, errHungUp
	}
}

func (m incoming) outcome() (json.RawMessage, error) {
	if m.Error != nil {
		return nil, errors.New(*m.Error)
	}
	return m.Value, nil
}

// settle hands a "return" to its call. One that comes after the call has timed out or been cancelled is dropped.
func (s *session) settle(m incoming) error {
	if m.Call < 1 || m.Call > s.lastCall {
		return fmt.Errorf("gg has made no call numbered %d", m.Call)
	}
	if answers, waiting := s.calls[m.Call]; waiting {
		delete(s.calls, m.Call)
		answers <- m
	}
	return nil
}
