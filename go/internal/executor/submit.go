package executor

import (
	"context"

	"example.com/gg/internal/operation"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/programs"
	"example.com/gg/internal/sdk/views"
)

// maxChain is how many programs one submission may come to by calling rerun.
const maxChain = 4

// Submission is one program of a turn.
type Submission struct {
	// ID comes from Receipt.
	ID     string
	Turn   int
	Source string
}

// Outcome is what became of a submission. The last program of its chain decides, and calls, output and times add up.
// Printed is empty if the profile hides it.
type Outcome struct {
	sandbox.Outcome
	// Source is the program that ran last, which is the one that a failure's location is in.
	Source string
	// Opened are the views that it left in the window.
	Opened []views.View
}

// Receipt returns the id under which the library will keep a submission, or "" if the agent has no library.
func (e *Executor) Receipt() (string, error) {
	if !e.grants.Has(operation.ProgramLibrary) {
		return "", nil
	}
	return e.programs.NewID()
}

// InScript reports whether the program that is running is an on-use script.
func (e *Executor) InScript() bool { return e.inScript }

// Keep puts a program in the library, if it has an id. failure is empty for one that succeeded.
func (e *Executor) Keep(s Submission, failure string) {
	if s.ID != "" {
		e.programs.Save(programs.Entry{ID: s.ID, Turn: s.Turn, Source: s.Source, Error: failure})
	}
}

// Submit runs a program, the programs that it asks to have run in its place, and then the on-use scripts that they set off.
func (e *Executor) Submit(ctx context.Context, s Submission) (*Outcome, error) {
	e.Context.Turn = s.Turn
	defer e.loader.DropScripts()
	outcome := &Outcome{}
	for link := 1; ; link++ {
		ran, err := e.loader.Run(ctx, s.Source)
		next, asked := e.programs.TakeRerun()
		if err != nil {
			return nil, err
		}
		outcome.Add(ran)
		outcome.Failure, outcome.Ending, outcome.Source = ran.Failure, ran.Ending, s.Source
		outcome.Notices = append(outcome.Notices, e.loader.Notices(ran)...)
		if !asked {
			break
		}
		if why := whyNoRerun(ran, link); why != "" {
			outcome.Notices = append(outcome.Notices, why)
			break
		}
		s.Source = next
	}

	e.inScript = true
	notices, err := e.loader.RunScripts(ctx, &outcome.Outcome)
	e.inScript = false
	if _, asked := e.programs.TakeRerun(); asked {
		notices = append(notices, scriptCannotRerun)
	}
	if err != nil {
		return nil, err
	}
	outcome.Notices = append(outcome.Notices, notices...)
	if e.hidesPrinted {
		outcome.Printed = ""
	}
	outcome.Opened = e.Context.Show()
	var failure string
	if outcome.Failure != nil {
		failure = outcome.Failure.Text
	}
	e.Keep(s, failure)
	return outcome, nil
}

func whyNoRerun(ran *sandbox.Outcome, link int) string {
	switch {
	case ran.Failure != nil:
		return rerunAfterFailure
	case ran.Ending != nil:
		return rerunAfterEnding
	case link == maxChain:
		return rerunTooDeep
	}
	return ""
}
