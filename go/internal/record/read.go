package record

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"example.com/gg/internal/journal"
)

// maxLine is the longest line that is read, in bytes. The longest that gg writes holds a turn's images.
const maxLine = 128 << 20

// Scan calls visit for each line, and returns how many bytes those lines take up. A last line that is unfinished is what
// a crash leaves behind, and is passed over. Errors name the record by name.
func Scan(r io.Reader, name string, visit func(Line)) (whole int64, err error) {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLine)
	var size int
	var ended bool
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, token, err := bufio.ScanLines(data, atEOF)
		size, ended = advance, advance > 0 && data[advance-1] == '\n'
		return advance, token, err
	})
	started := false
	for number := 1; lines.Scan(); number++ {
		if text := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF"))); len(text) > 0 {
			line, err := Decode(text)
			switch {
			case err != nil && !ended && started:
				return whole, nil
			case err != nil:
				return whole, fmt.Errorf("%s:%d is not a line of a run record: %w", name, number, err)
			case !started:
				if err := checkFirst(line); err != nil {
					return whole, fmt.Errorf("%s %w", name, err)
				}
				started = true
			}
			line.span = span{whole, int64(size)}
			visit(line)
		}
		whole += int64(size)
	}
	if err := lines.Err(); err != nil {
		return whole, fmt.Errorf("reading %s: %w", name, err)
	}
	if !started {
		return 0, fmt.Errorf("%s is empty", name)
	}
	return whole, nil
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
	// States holds each journal's state, by owner.
	States map[string]journal.State
	// Calls holds, by agent, the calls of the last program that it started.
	Calls map[string][]PastCall

	messages map[string]span
	tally    *tally
}

// PastCall is an operation that a program began. Result is nil if it was not seen to end.
type PastCall struct {
	APICall
	Result *APIResult
}

func newPast() *Past {
	return &Past{
		States: map[string]journal.State{}, Calls: map[string][]PastCall{},
		messages: map[string]span{}, tally: newTally(),
	}
}

func (p *Past) add(line Line) {
	p.tally.add(line.Time, line.Event)
	switch event := line.Event.(type) {
	case SessionStarted:
		p.Start = event
	case SessionResumed:
		p.Start, p.Summary = SessionStarted(event), nil
	case SessionSummary:
		p.Summary = &event
	case ContextMessage:
		p.messages[event.ID] = line.span
	case State:
		if p.States[line.Agent] == nil {
			p.States[line.Agent] = journal.State{}
		}
		p.States[line.Agent].Apply(event.Changes)
	case ProgramStarted:
		p.Calls[line.Agent] = nil
	case APICall:
		p.Calls[line.Agent] = append(p.Calls[line.Agent], PastCall{APICall: event})
	case APIResult:
		if calls := p.Calls[line.Agent]; len(calls) > 0 {
			calls[len(calls)-1].Result = &event
		}
	}
}
