package agent

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/gg/internal/model"
	"example.com/gg/internal/model/known"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sdk/window"
)

// ask makes the turn's model call. It leaves either a reply to work through or a turn that has ended in an error,
// and returns a result if that error stops the agent.
func (a *agent) ask(ctx context.Context) (*result, error) {
	number := a.progress.Turns + 1
	a.started, a.timing = time.Now(), record.TurnTiming{}
	reply, err := a.complete(ctx, number)
	a.timing.ModelMs = record.Milliseconds(time.Since(a.started))
	failure, failed := errors.AsType[*model.Error](err)
	if err != nil && !failed {
		return nil, err
	}
	a.progress.Turns = number
	if failed {
		return a.modelFailed(failure), nil
	}

	if reply.CutOff {
		a.Window.Say(window.Notice, number, noticeHeading, replyCutOff)
		return a.modelFailed(&model.Error{Kind: model.LengthCapped, Message: "the output cap cut the reply off"}), nil
	}
	a.progress.Replies++
	return nil, a.accept(reply.Message)
}

// complete sends the window. If the provider refuses its images or its size, it mends that and sends it again.
func (a *agent) complete(ctx context.Context, turn int) (model.Reply, error) {
	for refusals := 0; ; {
		if a.profile.textOnly.Load() && a.Window.StripImages() {
			if err := a.writeSystem(); err != nil {
				return model.Reply{}, err
			}
		}
		if err := a.makeRoom(ctx); err != nil {
			return model.Reply{}, err
		}
		request, refs := a.request(turn)
		if s := a.run.options.Sitting; s != nil && s.Stream != nil {
			request.Stream = func(delta model.Delta) { s.Stream(a.id, delta) }
		}
		a.emitPrompt(record.Prompt{Turn: turn, Tokens: a.Window.BySource()}, refs)
		reply, err := a.call(ctx, turn, a.profile.model, a.profile.Settings.Model, request)
		failure, failed := errors.AsType[*model.Error](err)
		switch {
		case err == nil:
			return reply, a.counted(reply.Usage.Prompt())
		case !failed:
			return reply, err
		case failure.Kind == model.VisionUnsupported && !a.profile.textOnly.Load():
			a.profile.textOnly.Store(true)
			a.emit(record.Warning{GaveUp: "images", Message: a.profile.Settings.Model.Name + " refused an image, so it is sent no more of them: " + failure.Message})
		case failure.Kind == model.ContextTooLong && a.canShrink() && refusals < maxRefusals:
			refusals++
			a.Window.Refused()
			a.run.warn(a.id, "the window is too long for "+a.profile.Settings.Model.Name+", so it is compacted: "+failure.Message)
		default:
			return reply, err
		}
	}
}

// call makes one model call, and records what each of its attempts took and what it had to do without.
func (a *agent) call(ctx context.Context, turn int, m model.Model, settings model.Settings, request model.Request) (model.Reply, error) {
	took := func(usage model.Usage) record.Usage {
		return record.Usage{Turn: turn, Model: settings.Name, Usage: usage, Cost: known.Facts(settings).Cost(usage)}
	}
	request.Wasted = func(usage model.Usage, estimated bool) {
		event := took(usage)
		event.Failed, event.Estimated = true, estimated
		a.emit(event)
	}
	request.GaveUp = func(feature, cause string) {
		a.Window.Recount()
		a.emit(record.Warning{GaveUp: feature, Message: "gg does without " + feature + " for " + settings.Name + ": " + cause})
	}
	reply, err := m.Complete(ctx, request)
	if err == nil {
		event := took(reply.Usage)
		event.VoidedThinking = reply.Voided
		a.emit(event)
	}
	return reply, err
}

// counted takes the server's count of the window, and fails if that shows it to have read only a part.
func (a *agent) counted(tokens int64) error {
	least, dropped := a.Window.Dropped(tokens)
	if !dropped {
		a.Window.Counted(tokens)
		return nil
	}
	return &model.Error{Kind: model.PromptDropped, Message: fmt.Sprintf(
		"%s: the server read %d tokens of a request that has at least %d, so it has dropped a part, most likely the task. "+
			"Give it a larger window (OLLAMA_CONTEXT_LENGTH=32768 for Ollama), set model.contextWindow to the same, and resume",
		a.profile.Settings.Model.Name, tokens, least)}
}

// maxRefusals is how often in one turn a provider may find the window too long, each time a smaller one.
const maxRefusals = 8

func (a *agent) canShrink() bool {
	return a.profile.Sandbox.Grants.Has(operation.Compaction) && a.Window.Tokens() > a.Window.Fixed()
}

// request returns the call that sends the window, and the ids of its messages.
func (a *agent) request(turn int) (model.Request, []string) {
	request := model.Request{
		System: a.system, Agent: a.id, Replies: a.progress.Replies,
		Retrying: func(attempt int, delay time.Duration, cause string) {
			a.emit(record.ModelRetry{Turn: turn, Attempt: attempt, DelayMs: record.Milliseconds(delay), Cause: cause})
		},
	}
	if progress := a.run.options.Progress; progress != nil {
		request.Progress = func(received int) { progress(a.id, received) }
	}
	var refs []string
	request.Tools = a.replies.offered()
	request.Messages, refs = a.replies.present(a.Window.Messages())
	return request, append([]string{a.run.record.Message(a.id, model.Message{Role: model.System, Text: a.system})}, refs...)
}

// stops returns how the agent ends if asking again after this failure is pointless.
func stops(failure *model.Error) *result {
	switch failure.Kind {
	case model.LengthCapped, model.ResponseLoop, model.Timeout, model.Parse:
		return nil
	case model.Auth:
		return &result{Status: record.AuthError, Error: failure.Message}
	}
	return &result{Status: record.ModelError, Error: failure.Message}
}

// modelFailed ends the turn, and says whether asking again is pointless.
func (a *agent) modelFailed(failure *model.Error) *result {
	if failure.Kind == model.LengthCapped || failure.Kind == model.ResponseLoop {
		a.emit(record.ResponseRejected{Turn: a.progress.Turns, Reason: failure.Message})
	}
	stop := stops(failure)
	ending := record.TurnOutcome{Outcome: outcomeError, ErrorType: "model_" + string(failure.Kind), Message: failure.Message}
	if stop != nil {
		ending.Outcome = outcomeFatal
	}
	a.endTurn(ending)
	return stop
}

// emitPrompt records a request by what it adds to the last, so that a record grows no faster than its run.
func (a *agent) emitPrompt(prompt record.Prompt, refs []string) {
	for prompt.Kept < min(len(refs), len(a.prompted)) && refs[prompt.Kept] == a.prompted[prompt.Kept] {
		prompt.Kept++
	}
	prompt.Messages, a.prompted = refs[prompt.Kept:], refs
	a.emit(prompt)
}
