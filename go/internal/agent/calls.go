package agent

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/gg/internal/operation"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/wire"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sdk/views"
	"example.com/gg/internal/text/exact"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/workspace/system"
)

const (
	// maxArgument is how many characters of each argument the record keeps, and maxFailure how many bytes of a failure's message.
	maxArgument = 120
	maxFailure  = 512
	maxCommand  = 4 << 10
	// maxAccesses is how many of one program's accesses by plain file I/O it keeps.
	maxAccesses = 250_000

	argumentBytes = utf8.UTFMax * maxArgument
)

// callLog writes an agent's operations to the record as they happen. From it, a resumed run knows how far a program got.
type callLog struct {
	*agent
	// documented are the keys of the documentation views that were open when the turn began.
	documented   []string
	undocumented map[string]int
	// accesses counts those of the program's plain file I/O.
	accesses int
	// inFlight counts the calls that overlap, and ending is the one whose lines are being written.
	inFlight int
	ending   struct {
		number uint32
		took   time.Duration
	}
}

func (c *callLog) beginTurn()    { c.documented = c.Box.Views().Labels(views.KindDocs) }
func (c *callLog) beginProgram() { c.undocumented, c.accesses = map[string]int{}, 0 }

// Started makes sure, before a program has any effect, that it will never be started again.
func (c *callLog) Started() error {
	c.acting.begin()
	t := c.progress.Turn
	if t.Running {
		return nil // a rerun or an on-use script, which is part of the same submission
	}
	c.emit(record.ProgramStarted{Turn: c.progress.Turns, Index: t.Done})
	return c.markRunning()
}

// markRunning puts on disk that the turn's next program or call has begun.
func (a *agent) markRunning() error {
	a.progress.Turn.Running = true
	if err := a.journal.Commit(); err != nil {
		return err
	}
	return a.run.record.Sync()
}

// Began holds the checkpoints while any call is in flight, since it may write during a wait for the person.
func (c *callLog) Began(number uint32, id string, args []any) error {
	if c.inFlight++; c.inFlight == 1 {
		c.run.hold(c.acting.scope)
	}
	c.emit(record.APIBegin{Call: number, ID: id, Args: summarise(args, c.run.record.Reach(argumentBytes), c.run.record.Redact)})
	return c.run.record.Err()
}

func (c *callLog) Ending(number uint32, took time.Duration) {
	c.ending.number, c.ending.took = number, took
	if c.inFlight == 1 {
		c.landed()
	} else {
		c.inFlight--
	}
}

// landed says that no call is in flight.
func (c *callLog) landed() {
	if c.inFlight > 0 {
		c.inFlight = 0
		c.run.keeper.Release(c.acting.scope)
	}
}

func (c *callLog) Called(id string, args []any) error {
	c.acting.called(id)
	c.background.operation = id
	// The record cannot tell which function of a tool's module made the call, so it does not count as undocumented.
	if !c.replies.documents() && !c.InScript() && id != operation.ToolCall.ID && !c.wasShown(id) {
		c.undocumented[id]++
	}
	c.emit(record.APICall{Call: c.ending.number, ID: id, Args: summarise(args, c.run.record.Reach(argumentBytes), c.run.record.Redact)})
	return c.run.record.Err()
}

// wasShown reports whether the model had an operation's signature before it, in the prompt or in a view.
func (c *callLog) wasShown(id string) bool {
	options := c.profile.Sandbox
	row, _ := operation.Find(id)
	return slices.Contains(c.documented, options.Language.Spell(id)) || slices.Contains(options.Grants.Endings(), id) ||
		options.Grants.Allows(id) && slices.Contains(c.profile.Settings.OpeningTurn.Modules, row.Module())
}

// Returned commits what the operation changed before it says that the operation has ended.
func (c *callLog) Returned(id string, failure *apierror.Error) error {
	c.acting.begin()
	c.background.returned(id, failure == nil)
	if failure == nil {
		c.noteSaved(id)
	}
	if err := c.journal.Commit(); err != nil {
		return err
	}
	event := record.APIResult{ID: id, DurationMs: record.Milliseconds(c.ending.took)}
	c.ending.number, c.ending.took = 0, 0
	if failure != nil {
		event.Code, event.Message = string(failure.Code), excerpt.Head(c.run.record.Redact(failure.Message), maxFailure)
	}
	c.emit(event)
	return c.run.record.Err()
}

func (c *callLog) access(access system.Access, refusal *apierror.Error) error {
	event := record.FileAccess{Action: string(access.Action), Path: access.Path, To: access.To}
	if refusal != nil {
		event.Code, event.Message = string(refusal.Code), excerpt.Head(c.run.record.Redact(refusal.Message), maxFailure)
	}
	if c.accesses++; c.accesses <= maxAccesses {
		c.emit(event)
	} else if c.accesses == maxAccesses+1 {
		c.run.warn(c.id, fmt.Sprintf("the record leaves out this program's plain file I/O after %d accesses", maxAccesses))
	}
	return c.run.record.Err()
}

func (c *callLog) command(command string, exitCode *int32, took time.Duration) {
	c.background.commandEnded()
	command = excerpt.Middle(c.run.record.Redact(command), maxCommand/2)
	c.emit(record.Shell{Command: command, ExitCode: exitCode, DurationMs: record.Milliseconds(took)})
}

// Summarise writes the start of each argument, and leaves out absent and false ones at the end.
func Summarise(args []any) string {
	return summarise(args, argumentBytes, func(text string) string { return text })
}

// summarise redacts before it cuts, since the start of a key would no longer be known for one. It reads no more
// than reach bytes of a long argument, which may be a whole file.
func summarise(args []any, reach int, redact func(string) string) string {
	head := func(text string) string { return excerpt.Head(redact(text[:min(len(text), reach)]), argumentBytes) }
	parts := make([]string, 0, len(args))
	for _, arg := range args {
		switch long := arg.(type) {
		case string:
			arg = head(long)
		case *string:
			if long != nil {
				arg = head(*long)
			}
		case wire.Bytes:
			arg = []byte(head(string(long[:min(len(long), reach)])))
		}
		encoded, err := exact.Marshal(arg)
		if err != nil {
			encoded = []byte("?") // JSON has no NaN
		}
		parts = append(parts, excerpt.Line(redact(string(encoded)), maxArgument))
	}
	for len(parts) > 0 && (parts[len(parts)-1] == "null" || parts[len(parts)-1] == "false") {
		parts = parts[:len(parts)-1]
	}
	return strings.Join(parts, ", ")
}
