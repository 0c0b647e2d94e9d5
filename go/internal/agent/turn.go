package agent

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"example.com/gg/internal/executor"
	"example.com/gg/internal/executor/prompt"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/session"
	"example.com/gg/internal/sdk/window"
)

// How a turn came out.
const (
	outcomeProgressed = "progressed"
	outcomeFinished   = "finished"
	outcomeError      = "error"
	outcomeFatal      = "fatal"
)

// unfinished are the endings that do not say that the task is done. Each status is also its turn's outcome.
var unfinished = map[session.Kind]record.Status{session.GiveUp: record.GaveUp, session.Reply: record.Replied}

// The error types of a reply that holds nothing to run, or not the compaction that was owed.
const (
	missingCall       = "missing_completion_no_call"
	missingProgram    = "missing_completion_no_program"
	missingCompaction = "missing_completion_compaction"
)

// callCutOffType marks a call during which gg was stopped. That is not the model's fault, so no turn has this type.
const callCutOffType = "call_cut_off"

// errorKinds gives the kind of each error type, by the type's first word.
var errorKinds = map[string]string{
	"model": "model_api", "transpile": "transpile", "program": "program_fault", "sandbox": "sandbox_limit", "missing": "missing_completion",
	"call": "call_fault",
}

// turn is the work on one reply. Run records store it, so its JSON form is a stored format.
type turn struct {
	// IDs are the library ids of the reply's programs.
	IDs []string `json:"ids,omitempty"`
	// Done counts the reply's programs, or plain calls, that have been dealt with, and Running says that the next one has started.
	Done    int  `json:"done"`
	Running bool `json:"running,omitempty"`
	// CutOff says that gg stopped while a program was running, so that no more of them are run.
	CutOff bool `json:"cutOff,omitempty"`
	// Answered counts the bytes in the results of plain calls.
	Answered int `json:"answered,omitempty"`
	// Images counts the images in them, and ImageBytes the bytes of those.
	Images     int `json:"images,omitempty"`
	ImageBytes int `json:"imageBytes,omitempty"`
	// ErrorType is that of the turn's first error.
	ErrorType string          `json:"errorType,omitempty"`
	Notices   []string        `json:"notices,omitempty"`
	Failures  []failure       `json:"failures,omitempty"`
	Ending    *session.Ending `json:"ending,omitempty"`
}

// failure is an error that the model has yet to read.
type failure struct {
	Heading string `json:"heading"`
	Text    string `json:"text"`
}

// work does what is left of the reply's work, and ends the turn.
func (a *agent) work(ctx context.Context) error {
	t := a.progress.Turn
	if a.started.IsZero() {
		a.started = time.Now()
	}
	a.Box.Views().SetImages(!a.profile.textOnly.Load())
	answered, err := a.perform(ctx, t)
	if err != nil {
		return err
	}
	a.Box.Views().EndTurn()

	if t.Ending != nil {
		status, outcome := record.Completed, outcomeFinished
		if other, ok := unfinished[t.Ending.Kind]; ok {
			status, outcome = other, string(other)
		}
		a.progress.Result = &result{Status: status, Summary: summaryOf(t.Ending), Ending: t.Ending}
		// What this turn put off is dropped, as the board may give the agent more to do.
		a.delegation.TakeSuccession()
		a.board.Waits = nil
		a.endTurn(record.TurnOutcome{Outcome: outcome})
		return nil
	}
	strategy, compaction := a.dueCompaction(t)
	a.report(t, answered || compaction != nil || len(a.board.Waits) > 0 || a.delegation.Succeeding())
	outcome := record.TurnOutcome{Outcome: outcomeProgressed, ErrorType: t.ErrorType, CutOff: t.CutOff}
	if t.ErrorType != "" {
		outcome.Outcome = outcomeError
	}
	a.endTurn(outcome)
	if compaction != nil {
		return a.compact(ctx, strategy, *compaction)
	}
	return nil
}

// fatal records that a fault of gg's has ended the turn, unless it is ctx that has ended, and returns err.
func (a *agent) fatal(ctx context.Context, err error) error {
	if p := a.progress; ctx.Err() == nil {
		a.emit(record.TurnOutcome{Outcome: outcomeFatal, Message: err.Error(), ConsecutiveErrors: p.ConsecutiveErrors, Turns: p.Turns})
	}
	return err
}

// submission is the turn's next program.
func (a *agent) submission(source string) executor.Submission {
	s := executor.Submission{Turn: a.progress.Turns, Source: source}
	if t := a.progress.Turn; t.Done < len(t.IDs) {
		s.ID = t.IDs[t.Done]
	}
	return s
}

// submit runs one program, and commits what came of it.
func (a *agent) submit(ctx context.Context, source string) error {
	t, number := a.progress.Turn, a.progress.Turns
	a.calls.beginProgram()
	submission := a.submission(source)
	outcome, err := a.Submit(ctx, submission)
	a.acting.end()
	if err != nil {
		return a.fatal(ctx, err)
	}
	event := execution(&outcome.Outcome)
	if event.ID = submission.ID; outcome.Source != source {
		event.Source = outcome.Source
	}
	event.Turn, event.Index, event.UndocumentedCalls = number, t.Done, a.calls.undocumented
	a.emit(event)
	a.timing.CompileMs += event.CompileMs + event.CompileWaitMs
	a.timing.RunMs += event.DurationMs

	if outcome.Printed != "" {
		a.Window.Say(window.Printed, number, printedHeading, outcome.Printed)
	}
	a.delegation.EndProgram()
	t.Notices = append(t.Notices, outcome.Notices...)
	t.Done, t.Running, t.Ending = t.Done+1, false, outcome.Ending
	if f := outcome.Failure; f != nil {
		heading := runtimeErrorHeading
		if errorKind(string(f.Type)) == "transpile" {
			heading = compilerErrorHeading
		}
		t.ErrorType, t.Failures = cmp.Or(t.ErrorType, string(f.Type)), append(t.Failures, failure{heading, f.Text})
	}
	return a.journal.Commit()
}

func execution(outcome *sandbox.Outcome) record.CodeExecution {
	event := record.CodeExecution{
		OK: outcome.Failure == nil, Finished: outcome.Ending != nil, APICalls: outcome.Calls,
		Logs: append([]string{}, outcome.Logs...), LogsSuppressed: outcome.LogsSuppressed,
		DurationMs: record.Milliseconds(outcome.RunTime),
		CompileMs:  record.Milliseconds(outcome.CompileTime), CompileWaitMs: record.Milliseconds(outcome.EngineTime),
	}
	if f := outcome.Failure; f != nil {
		event.ErrorType, event.Error, event.Location = string(f.Type), f.Text, f.Location
	}
	return event
}

// report appends the pinned state that has changed, the turn's notices, and then its errors.
// moreToCome says that the results of plain calls, or what the turn put off, will give the model something to read.
func (a *agent) report(t *turn, moreToCome bool) {
	number := a.progress.Turns
	if slices.Contains(a.Window.Pin(number, a.pins()), executor.TasksPin) {
		a.emit(record.TasksState{Tasks: a.Tasks.List()})
	}
	for _, notice := range t.Notices {
		a.Window.Say(window.Notice, number, noticeHeading, notice)
	}
	for _, f := range t.Failures {
		a.Window.Say(window.Error, number, f.Heading, f.Text)
	}
	if len(a.Window.Results(number)) == 0 && !moreToCome {
		a.Window.Say(window.Notice, number, noticeHeading, prompt.NothingShown(a.profile.Sandbox.Language, a.profile.Settings.HidesPrinted()))
	}
}

// endTurn counts a turn against the ceilings, and emits its last events.
func (a *agent) endTurn(outcome record.TurnOutcome) {
	p := &a.progress
	p.Turn = nil
	failed := outcome.ErrorType != ""
	if p.ConsecutiveErrors++; !failed {
		p.ConsecutiveErrors = 0
	}
	p.Recent = append(p.Recent, failed)
	p.Recent = p.Recent[max(len(p.Recent)-a.profile.Settings.ErrorRateWindow, 0):]

	a.emit(record.Results{Turn: p.Turns, Messages: a.Window.Results(p.Turns)})
	a.timing.Turn, a.timing.TotalMs = p.Turns, record.Milliseconds(time.Since(a.started))
	a.emit(a.timing)
	outcome.Error, outcome.ConsecutiveErrors, outcome.Turns = errorKind(outcome.ErrorType), p.ConsecutiveErrors, p.Turns
	a.emit(outcome)
}

func errorKind(errorType string) string {
	first, _, _ := strings.Cut(errorType, "_")
	return errorKinds[first]
}
