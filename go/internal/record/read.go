package record

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"example.com/gg/internal/base/journal"
)

// maxLine is the longest line that is read, in bytes. The longest that gg writes holds a turn's images.
const maxLine = 128 << 20

// Scan calls visit for each line, and returns how many bytes those lines take up. A last line that is unfinished is what
// a crash leaves behind, and is passed over. Errors name the record by name.
func Scan(r io.Reader, name string, visit func(Line)) (whole int64, err error) {
	var cursor Cursor
	err = cursor.Scan(r, name, visit)
	return cursor.Offset, err
}

// Restore is Scan for a reader that acts on the record rather than shows it: the secrets are back in their places.
func Restore(r io.Reader, name string, secrets []string, visit func(Line)) (whole int64, err error) {
	return new(newRedactor(secrets)).read(r, name, visit)
}

// read is Restore, and learns the keys of every process that wrote the record.
func (r *redactor) read(source io.Reader, name string, visit func(Line)) (whole int64, err error) {
	var cursor Cursor
	err = cursor.scan(source, name, func(data []byte) (Line, error) {
		line, err := r.decode(data)
		if r.learn(line.Event) {
			return r.decode(data)
		}
		return line, err
	}, visit)
	return cursor.Offset, err
}

// Cursor is a place in a record that may still grow. Its zero value is the start.
type Cursor struct {
	// Offset is how many bytes have been read.
	Offset  int64
	lines   int
	started bool
}

// Scan goes on as the function Scan does, through r, which starts at the cursor's offset.
func (c *Cursor) Scan(r io.Reader, name string, visit func(Line)) error {
	return c.scan(r, name, Decode, visit)
}

func (c *Cursor) scan(r io.Reader, name string, decode func([]byte) (Line, error), visit func(Line)) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLine)
	var size int
	var ended bool
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, token, err := bufio.ScanLines(data, atEOF)
		size, ended = advance, advance > 0 && data[advance-1] == '\n'
		return advance, token, err
	})
	for lines.Scan() {
		if text := bare(lines.Bytes()); len(text) > 0 {
			line, err := decode(text)
			switch {
			case err != nil && !ended && c.started:
				return nil
			case err != nil:
				return fmt.Errorf("%s:%d is not a line of a run record: %w", name, c.lines+1, err)
			case !c.started:
				if err := checkFirst(line); err != nil {
					return fmt.Errorf("%s %w", name, err)
				}
				c.started = true
			}
			line.Span = Span{c.Offset, int64(size)}
			visit(line)
		}
		if c.Offset += int64(size); ended {
			c.lines++
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("reading %s: %w", name, err)
	}
	if !c.started {
		return fmt.Errorf("%s is empty", name)
	}
	return nil
}

func checkFirst(line Line) error {
	start, ok := line.Event.(SessionStarted)
	switch {
	case !ok:
		return errors.New("is not a run record: it does not begin with a session_started line")
	case start.Version < 1 || start.Version > Version:
		return fmt.Errorf("is a record of version %d, and this gg reads up to version %d", start.Version, Version)
	}
	return nil
}

// Past is what a record says of the run so far.
type Past struct {
	// Start has the workspace and configuration that were last in force.
	Start SessionStarted
	// Summary is nil unless the last process came to an orderly end.
	Summary *SessionSummary
	// Tasks are the first, and then each follow-up.
	Tasks []FollowUp
	// Asked is when the root agent's model was last called, and so last told of anything.
	Asked time.Time
	// States holds each journal's state, by owner.
	States map[string]journal.State
	// Calls holds, by agent, the calls of the last program that it started.
	Calls map[string][]PastCall
	// Changed holds the paths that it changed by plain file I/O.
	Changed map[string][]string

	messages map[string]Span
	tally    *Tally
	// redacted says that what a resumed run goes on from lacks a secret.
	redacted bool
}

// PastCall is an operation that a program began. Result is nil if it was not seen to end.
type PastCall struct {
	APICall
	Result *APIResult
}

func newPast() *Past {
	return &Past{
		States: map[string]journal.State{}, Calls: map[string][]PastCall{}, Changed: map[string][]string{},
		messages: map[string]Span{}, tally: NewTally(),
	}
}

// Totals adds up the run as far as its last line.
func (p *Past) Totals() Totals { return p.tally.AsOf(p.tally.last) }

func (p *Past) add(line Line) {
	p.tally.Add(line.Time, line.Event)
	switch line.Event.(type) {
	case SessionStarted, SessionResumed, ContextMessage, State:
		p.redacted = p.redacted || line.Redacted
	}
	switch event := line.Event.(type) {
	case SessionStarted:
		p.Start, p.Tasks = event, []FollowUp{{Turn: 1, Text: event.Task}}
	case FollowUp:
		p.Tasks = append(p.Tasks, event)
	case Prompt:
		if line.Agent == "root" && !event.Compaction {
			p.Asked = line.Time
		}
	case SessionResumed:
		p.Start, p.Summary = SessionStarted(event), nil
	case SessionSummary:
		p.Summary = &event
	case ContextMessage:
		p.messages[event.ID] = line.Span
	case State:
		if p.States[line.Agent] == nil {
			p.States[line.Agent] = journal.State{}
		}
		p.States[line.Agent].Apply(event.Changes)
	case ProgramStarted:
		p.Calls[line.Agent], p.Changed[line.Agent] = nil, nil
	case FileAccess:
		if event.Code == "" {
			p.Changed[line.Agent] = append(p.Changed[line.Agent], event.Path)
			if event.Action == "move" {
				p.Changed[line.Agent] = append(p.Changed[line.Agent], event.To)
			}
		}
	case APIBegin:
		p.Calls[line.Agent] = append(p.Calls[line.Agent], PastCall{APICall: APICall(event)})
	case APICall:
		// Its beginning is among the last few, unless it was slow.
		for i := len(p.Calls[line.Agent]) - 1; i >= 0 && event.Call != 0; i-- {
			if p.Calls[line.Agent][i].Call == event.Call {
				p.Calls[line.Agent] = slices.Delete(p.Calls[line.Agent], i, i+1)
				break
			}
		}
		p.Calls[line.Agent] = append(p.Calls[line.Agent], PastCall{APICall: event})
	case APIResult:
		if calls := p.Calls[line.Agent]; len(calls) > 0 {
			calls[len(calls)-1].Result = &event
		}
	}
}
