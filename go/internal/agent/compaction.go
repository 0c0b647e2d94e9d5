package agent

import (
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/gg/internal/config"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sdk/window"
	"example.com/gg/internal/text/excerpt"
)

// maxDebtTurns is how many turns an agent gets to compact its own window, before it is asked for a plain summary instead.
const maxDebtTurns = 3

// debt is a compaction that the agent has been told to make. Run records store it, so its JSON form is a stored format.
type debt struct {
	// Turns counts those that it has taken since.
	Turns int `json:"turns"`
	// Saved says that it has written a memory since.
	Saved bool `json:"saved,omitempty"`
}

// marks are the sizes at which a compaction starts, and which a request may never pass.
func (a *agent) marks() (start, ceiling int) {
	rest := 1 - a.profile.Settings.Compaction.SummaryHeadroom
	size := float64(a.Window.Size())
	return int(size * rest * rest), int(size * rest)
}

// makeRoom comes before each model call. It compacts a window that is full, or tells the agent to.
func (a *agent) makeRoom(ctx context.Context) error {
	if !a.profile.Sandbox.Grants.Has(operation.Compaction) {
		return nil
	}
	start, ceiling := a.marks()
	p := &a.progress
	a.shed(ceiling - noticeTokens)
	if p.Debt == nil && (a.Window.Tokens() < start || !a.Window.HasThread()) {
		return nil
	}
	strategy := a.profile.Settings.Compaction.Strategy
	if p.Debt != nil && p.Debt.Turns >= maxDebtTurns {
		strategy = config.SelfSummarization
	}
	switch strategy {
	case config.SelfCompaction, config.MemoryCompaction:
		if p.Debt == nil {
			p.Debt = &debt{}
			a.Window.Say(window.Notice, p.Turns, noticeHeading, compactionOwed(a.profile, strategy)+a.ofTasks())
			a.emit(record.Compaction{Turn: p.Turns, Strategy: strategy, Owed: true, TokensBefore: a.Window.Tokens()})
		}
		return nil
	}
	compaction, err := a.summarize(ctx, strategy)
	if err != nil {
		return err
	}
	return a.compact(ctx, strategy, compaction)
}

// ofTasks ends a request for a summary.
func (a *agent) ofTasks() string {
	if a.Window.Tasks() > 1 {
		return severalTasks
	}
	return ""
}

// noticeTokens is room for what gg says about a compaction.
const noticeTokens = 300

// shed keeps a request within the window when one turn has added more than a compaction could read.
func (a *agent) shed(limit int) {
	if a.Window.Tokens() <= limit {
		return
	}
	if loss := a.Window.Shed(limit - noticeTokens); len(loss.Views)+loss.Results+loss.Turns > 0 {
		a.Window.Say(window.Notice, a.progress.Turns, noticeHeading, windowOverflowed(loss))
		a.run.warn(a.id, "the window was too full, so gg dropped "+describeLoss(loss))
	}
}

// refuseWhileOwing bars the calls that have nothing to do with a compaction that is owed.
func (a *agent) refuseWhileOwing(row operation.Row) string {
	if a.progress.Debt == nil {
		return ""
	}
	strategy := a.profile.Settings.Compaction.Strategy
	related := []string{"docs", "session"}
	if strategy == config.MemoryCompaction {
		related = append(related, "memories")
	}
	if slices.Contains(related, row.Module()) || row.ID == "views.open_docs_view" || row.ID == "context.compact" {
		return ""
	}
	return compactionFirst(a.profile, strategy)
}

// noteSaved notes a call that pays a debt under memory-compaction.
func (a *agent) noteSaved(id string) {
	if a.progress.Debt != nil && slices.Contains(memoryWrites, id) {
		a.progress.Debt.Saved = true
	}
}

var memoryWrites = []string{"memories.write_memory", "memories.update_memory", "memories.create_memory", "memories.edit_memory"}

// dueCompaction returns the compaction that this turn has brought about, if any. A turn that owed one and did not is an error.
func (a *agent) dueCompaction(t *turn) (strategy string, due *window.Compaction) {
	owed := a.progress.Debt
	switch due = a.Context.TakeCompaction(); {
	case due != nil:
		return config.SelfCompaction, due
	case owed == nil:
	case owed.Saved && t.ErrorType == "":
		return config.MemoryCompaction, &window.Compaction{Summary: savedToMemories}
	default:
		owed.Turns++
		if t.ErrorType == "" {
			t.ErrorType = missingCompaction
		}
		t.Notices = append(t.Notices, compactionFirst(a.profile, a.profile.Settings.Compaction.Strategy))
	}
	return "", nil
}

// compact replaces the thread with the pinned state, the documentation, the files asked for and the summary.
func (a *agent) compact(ctx context.Context, strategy string, compaction window.Compaction) error {
	turn := a.progress.Turns
	event := record.Compaction{Turn: turn, Strategy: strategy, TokensBefore: a.Window.Tokens()}
	a.Window.Restart(turn, a.pins())
	var unread []string
	for _, path := range compaction.Files {
		err := error(&apierror.Error{Code: apierror.Unavailable, Message: cannotOpenFiles})
		if grants := a.profile.Sandbox.Grants; grants.Asks("views.open_file") {
			err = &apierror.Error{Code: apierror.Refused, Message: needsApproval}
		} else if grants.Allows("views.open_file") {
			_, err = a.Box.Views().OpenFile(ctx, path, nil, nil, nil)
		}
		if failure, failed := errors.AsType[*apierror.Error](err); failed {
			unread = append(unread, path+": "+failure.Message)
		} else if err != nil {
			return err
		}
	}
	a.Window.Show(turn)
	a.Box.Views().EndTurn()

	// What is carried over may take up no more than half the way to the next compaction, or there would be no end to them.
	start, _ := a.marks()
	summary := excerpt.Middle(strings.TrimSpace(compaction.Summary), start/3)
	loss := a.Window.Shed(max(start/2, a.Window.Fixed()+start/8))
	if len(unread) > 0 || len(loss.Views) > 0 {
		a.Window.Say(window.Notice, turn, noticeHeading, notCarriedOver(unread, loss))
	}
	a.Window.Say(window.Summary, turn, summaryHeading, summary)
	a.progress.Debt = nil
	event.Summary, event.TokensAfter = summary, a.Window.Tokens()
	a.emit(event)
	return nil
}
