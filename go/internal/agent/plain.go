package agent

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"time"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor/toolbox"
	"example.com/gg/internal/language"
	"example.com/gg/internal/model"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/outside/tools"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/views"
	"example.com/gg/internal/sdk/window"
	"example.com/gg/internal/text/excerpt"
)

// plainCalls is `reply: calls`, where a reply calls operations as plain tools.
type plainCalls struct {
	*agent
	tools *toolbox.Toolbox
}

func newPlainCalls(a *agent) (replies, []string, error) {
	box, err := toolbox.New(a.profile.Sandbox.Grants, a.profile.Servers)
	if err != nil {
		return nil, nil, err
	}
	return plainCalls{a, box}, box.Names(), nil
}

func (a plainCalls) offered() []model.Tool { return a.tools.Offered }

func (plainCalls) present(messages []model.Message, refs []string) ([]model.Message, []string) {
	return messages, refs
}

func (plainCalls) documents() bool { return true }

func (a plainCalls) accept(message model.Message, event record.Reply) (*turn, error) {
	if a.addCalls(message, event); len(message.Calls) == 0 {
		return &turn{ErrorType: missingCall, Notices: []string{howToCall}}, nil
	}
	return &turn{}, nil
}

// addCalls appends and records a reply. Each call has a receipt from the start, so that the window is always fit to send.
func (a plainCalls) addCalls(reply model.Message, event record.Reply) []model.Call {
	calls := a.addReply(event.Turn, reply)
	event.Programs = []string{}
	for _, call := range calls {
		a.Window.Add(window.Receipt, event.Turn, model.Message{Role: model.Receipt, CallID: call.ID, Text: callNotRun, Failed: true})
		event.Calls = append(event.Calls, record.Call{Name: call.Name, Arguments: call.Arguments})
	}
	a.emit(event)
	return calls
}

// open makes its calls as if the model had asked for them. Like an opening program, they need no approval.
func (a plainCalls) open(ctx context.Context, files []string) error {
	// Each tool comes with its documentation.
	plan, err := a.planOpening(config.OpeningTurn{Tree: a.profile.Settings.OpeningTurn.Tree})
	if err != nil || plan == nil && len(files) == 0 {
		return err
	}
	var reply model.Message
	var results []string
	made := func(id, arguments string, value any, failure error) {
		row, _ := operation.Find(id)
		reply.Calls = append(reply.Calls, model.Call{Name: toolbox.Name(id), Arguments: arguments})
		results, err = append(results, toolbox.Result(row, reflect.ValueOf(value), nil)), cmp.Or(err, failure)
	}
	if plan != nil {
		tree, err := a.Box.Files().Tree(plan.Bound(ctx), nil, new(uint32(plan.TreeDepth())))
		made("files.tree", fmt.Sprintf(`{"depth":%d}`, plan.TreeDepth()), tree, err)
	}
	a.Box.Views().SetImages(!a.profile.textOnly.Load())
	for _, path := range files {
		read, err := a.Box.Views().OpenFile(ctx, path, nil, nil, nil)
		made("views.open_file", `{"path":`+language.QuoteJSON(path)+"}", read, err)
	}
	if err != nil {
		return fmt.Errorf("the opening turn: %w", err)
	}
	for i, call := range a.addCalls(reply, record.Reply{}) {
		a.answer(record.CallResult{Index: i}, call, results[i])
	}
	a.Window.Show(0)
	a.Box.Views().EndTurn()
	a.emit(record.Results{Messages: a.Window.Results(0)})
	return nil
}

// perform makes what is left of the reply's calls, in order. As in a program, a failure cancels the ending.
func (a plainCalls) perform(ctx context.Context, t *turn) (answered bool, err error) {
	number := a.progress.Turns
	calls := a.Window.Reply(number).Calls
	if t.Running {
		a.answer(record.CallResult{Turn: number, Index: t.Done, ErrorType: callCutOffType}, calls[t.Done], callCutOff)
		t.Running, t.CutOff, t.Done = false, true, t.Done+1
	}
	for t.Done < len(calls) && !t.CutOff {
		if err := a.runNext(ctx, t, calls); err != nil {
			return true, a.fatal(ctx, err)
		}
	}
	if t.Ending != nil && (t.ErrorType != "" || t.CutOff) {
		t.Ending, t.Notices = nil, append(t.Notices, endingCancelled)
	}
	return true, nil
}

// runNext makes the next call, or all the next that only read from outside tools. Those overlap, as a program's can.
func (a plainCalls) runNext(ctx context.Context, t *turn, calls []model.Call) (err error) {
	var reads [][]reflect.Value
	for _, call := range calls[t.Done:] {
		row, args, failure := a.tools.Read(call)
		if failure != nil || row.ID != operation.ToolCall.ID || !slices.ContainsFunc(a.profile.Servers, func(s *tools.Server) bool {
			return s.Name == args[0].String() && s.ReadOnly[args[1].String()]
		}) {
			break
		}
		reads = append(reads, args)
	}
	if len(reads) < 2 {
		return a.runCall(t, calls[t.Done], func(row operation.Row, args []reflect.Value) (sandbox.Return, error) {
			return a.Call(ctx, a.progress.Turns, row, args)
		})
	}
	if err := a.markRunning(); err != nil {
		return err
	}
	batch, err := a.Box.Begin(ctx, reads)
	for err == nil && batch.Left() > 0 {
		err = a.runCall(t, calls[t.Done], func(operation.Row, []reflect.Value) (sandbox.Return, error) { return batch.Next() })
	}
	return cmp.Or(err, batch.Close())
}

// runCall has one call made, and commits what came of it.
func (a plainCalls) runCall(t *turn, call model.Call, carryOut func(operation.Row, []reflect.Value) (sandbox.Return, error)) error {
	event := record.CallResult{Turn: a.progress.Turns, Index: t.Done}
	var text string
	var images []model.Image
	row, args, failure := a.tools.Read(call)
	if failure == nil {
		if err := a.markRunning(); err != nil {
			return err
		}
		start := time.Now()
		returned, err := carryOut(row, args)
		if err != nil {
			return err
		}
		event.DurationMs = record.Milliseconds(time.Since(start))
		if t.Ending = cmp.Or(returned.Ending, t.Ending); returned.Failure != nil {
			failure = &sandbox.Failure{Type: toolbox.APIError, Text: toolbox.Failure(returned.Failure)}
		} else {
			text = toolbox.Result(row, returned.Value, func(image model.Image) bool {
				shown := !a.profile.textOnly.Load() && t.admit(image)
				if shown {
					images = append(images, image)
				}
				return shown
			})
		}
	}
	if failure != nil {
		event.ErrorType, text = string(failure.Type), failure.Text
	}
	if text = excerpt.Middle(excerpt.Valid(text), views.MaxBodyBytes/2); t.Answered+len(text) > views.MaxTurnBodyBytes {
		text, images = resultsTooBig(failure == nil), nil
	}
	a.answer(event, call, text, images...)
	a.delegation.EndProgram()
	a.timing.RunMs += event.DurationMs
	t.Done, t.Running, t.Answered, t.ErrorType = t.Done+1, false, t.Answered+len(text), cmp.Or(t.ErrorType, event.ErrorType)
	return a.journal.Commit()
}

// maxImages bounds the images in one turn's results. Their sizes are bounded as those of views are.
const maxImages = 16

// admit counts an image, if the turn has room for it.
func (t *turn) admit(image model.Image) bool {
	if size := len(image.Data); t.Images == maxImages || size > views.MaxImageBytes || t.ImageBytes+size > views.MaxTurnImageBytes {
		return false
	}
	t.Images, t.ImageBytes = t.Images+1, t.ImageBytes+len(image.Data)
	return true
}

// answer gives a call its result. A message holds one image, so any others follow the results of the whole reply.
func (a plainCalls) answer(event record.CallResult, call model.Call, text string, images ...model.Image) {
	event.Name, event.OK = call.Name, event.ErrorType == ""
	result := model.Message{Role: model.Receipt, CallID: call.ID, Text: text, Failed: !event.OK}
	if len(images) > 0 {
		result.Image = &images[0]
	}
	event.Message = a.Window.Answer(event.Turn, result)
	for i := 1; i < len(images); i++ {
		a.Window.Add(window.Notice, event.Turn, model.Message{Role: model.User, Text: furtherImage(call.Name, i+1), Image: &images[i]})
	}
	a.emit(event)
}

// asText rewrites the calls of plain tools, and their results, for a model that is offered none of them.
func asText(messages []model.Message) []model.Message {
	written, names := make([]model.Message, len(messages)), map[string]string{}
	for i, message := range messages {
		if name, plain := names[message.CallID]; plain {
			message = model.Message{Role: model.User, Text: name + "\n----\n" + message.Text, Image: message.Image}
		}
		calls := message.Calls
		message.Calls = nil
		for _, call := range calls {
			if call.Name == model.SubmitProgram.Name {
				message.Calls = append(message.Calls, call)
			} else {
				names[call.ID], message.Text = call.Name, message.Text+"\n"+call.Name+" "+call.Arguments
			}
		}
		written[i] = message
	}
	return written
}
