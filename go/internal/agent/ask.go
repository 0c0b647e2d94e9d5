package agent

import (
	"context"
	"errors"
	"time"

	"example.com/gg/internal/config"
	"example.com/gg/internal/model"
	"example.com/gg/internal/prompt"
	"example.com/gg/internal/record"
	"example.com/gg/internal/window"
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

	settings := a.profile.Model
	a.emit(record.Usage{Turn: number, Model: settings.Name, Usage: reply.Usage, Cost: settings.Prices.Cost(reply.Usage)})
	if reply.CutOff {
		a.window.Say(window.Notice, number, noticeHeading, replyCutOff)
		return a.modelFailed(&model.Error{Kind: model.LengthCapped, Message: "the output cap cut the reply off"}), nil
	}
	a.progress.Replies++
	a.accept(reply.Message)
	return nil, nil
}

// complete sends the window, and sends it again without its images if the provider refuses those.
func (a *agent) complete(ctx context.Context, turn int) (model.Reply, error) {
	for {
		if a.profile.textOnly.Load() {
			a.window.StripImages()
		}
		request, err := a.request(turn)
		if err != nil {
			return model.Reply{}, err
		}
		reply, err := a.profile.model.Complete(ctx, request)
		failure, failed := errors.AsType[*model.Error](err)
		if !failed || failure.Kind != model.VisionUnsupported || !a.window.StripImages() {
			return reply, err
		}
		a.profile.textOnly.Store(true)
		a.run.warn(a.id, a.profile.Model.Name+" refused an image, so it is sent no more of them: "+failure.Message)
	}
}

func (a *agent) request(turn int) (model.Request, error) {
	system, err := prompt.System(prompt.Facts{
		Arm: a.profile.sandbox.Language, Grants: a.profile.sandbox.Grants, Profile: a.profile.Profile,
		Images: !a.profile.textOnly.Load(),
	})
	if err != nil {
		return model.Request{}, err
	}
	request := model.Request{
		System: system, Agent: a.id, Replies: a.progress.Replies,
		Retrying: func(attempt int, delay time.Duration, cause string) {
			a.emit(record.ModelRetry{Turn: turn, Attempt: attempt, DelayMs: record.Milliseconds(delay), Cause: cause})
		},
	}
	if progress := a.run.options.Progress; progress != nil {
		request.Progress = func(received int) { progress(a.id, received) }
	}
	if a.profile.Reply == config.ReplyTool {
		request.Tools = []model.Tool{model.SubmitProgram}
	}
	var refs []string
	request.Messages, refs = a.window.Messages()
	systemRef := a.run.record.Message(a.id, model.Message{Role: model.System, Text: system})
	a.emit(record.Prompt{Turn: turn, Messages: append([]string{systemRef}, refs...)})
	return request, nil
}

// modelFailed ends the turn, and says whether asking again is pointless.
func (a *agent) modelFailed(failure *model.Error) (stop *result) {
	switch failure.Kind {
	case model.LengthCapped, model.ResponseLoop:
		a.emit(record.ResponseRejected{Turn: a.progress.Turns, Reason: failure.Message})
	case model.Timeout, model.Parse:
	case model.Auth:
		stop = &result{Status: record.AuthError, Error: failure.Message}
	default:
		stop = &result{Status: record.ModelError, Error: failure.Message}
	}
	ending := record.TurnOutcome{Outcome: outcomeError, ErrorType: "model_" + string(failure.Kind), Message: failure.Message}
	if stop != nil {
		ending.Outcome = outcomeFatal
	}
	a.endTurn(ending)
	return stop
}
