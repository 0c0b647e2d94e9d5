package agent

import (
	"cmp"
	"context"
	"fmt"

	"example.com/gg/internal/executor"
	"example.com/gg/internal/executor/opening"
	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sdk/window"
)

// programReplies are replies that hold programs.
type programReplies struct {
	*agent
	carrier
}

func (programReplies) documents() bool { return false }

func (a programReplies) open(ctx context.Context, files []string) error {
	plan, err := a.planOpening(a.profile.Settings.OpeningTurn)
	var sources []string
	took := func(source string, err error) error {
		if err != nil {
			return fmt.Errorf("the opening turn: %w", err)
		}
		ids, err := a.addSubmission(0, a.carry(source))
		if err != nil {
			return err
		}
		a.Keep(executor.Submission{ID: ids[0], Source: source}, "")
		a.Window.Show(0)
		a.Box.Views().EndTurn()
		sources = append(sources, source)
		return nil
	}
	a.Box.Views().SetImages(!a.profile.textOnly.Load())
	if plan != nil {
		err = took(plan.Run(ctx, a.Box))
	}
	if err == nil && len(files) > 0 {
		err = took(opening.ShowFiles(ctx, a.Box, files))
	}
	if err == nil && len(sources) > 0 {
		a.emit(record.Reply{Programs: sources})
		a.emit(record.Results{Messages: a.Window.Results(0)})
	}
	return err
}

func (a programReplies) accept(message model.Message, event record.Reply) (*turn, error) {
	message = a.clean(message, &event)
	ids, err := a.addSubmission(event.Turn, message)
	if err != nil {
		return nil, err
	}
	event.Programs = a.programs(message)
	a.emit(event)
	if len(event.Programs) == 0 {
		errorType, notice := a.lacking(message)
		return &turn{ErrorType: errorType, Notices: []string{notice}}, nil
	}
	return &turn{IDs: ids}, nil
}

// addSubmission appends a reply, and a receipt for each of its calls. It returns the library id of each program in it.
func (a programReplies) addSubmission(turn int, reply model.Message) (ids []string, err error) {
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

func (a programReplies) perform(ctx context.Context, t *turn) (answered bool, err error) {
	programs := a.programs(a.Window.Reply(a.progress.Turns))
	if t.Running {
		a.Keep(a.submission(programs[t.Done]), keptCutOff)
		t.Running, t.CutOff, t.Done = false, true, t.Done+1
		t.Notices = append(t.Notices, programCutOff(a.profile.Sandbox.Language, a.run.record.Past.Calls[a.id], a.run.record.Past.Changed[a.id]))
	}
	a.calls.beginTurn()
	for t.Done < len(programs) && t.Ending == nil && !t.CutOff {
		if err := a.submit(ctx, programs[t.Done]); err != nil {
			return false, err
		}
	}
	if len(programs) > 1 {
		t.Notices = append(t.Notices, programsRan(t.Done, len(programs)))
	}
	return false, nil
}
