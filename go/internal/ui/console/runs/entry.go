package runs

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/ui/console/page"
	"example.com/gg/internal/ui/display"
)

const (
	// maxText is how many bytes of one text are shown.
	maxText = 64 << 10
	// maxOpenLines and maxOpenBytes bound a text that is shown before it is asked for.
	maxOpenLines, maxOpenBytes = 6, 600
	systemHeading              = "System prompt"
)

// entryView is an entry with its text.
type entryView struct {
	ID, Title, State string
	Kind             kind
	// Folded is set for the opening turn, which is much the same in every run.
	Folded bool
	// Text is the model's prose, a compaction's summary or a note's body.
	Text, Reasoning string
	Healing         []string
	Given, Read     []readingView
	Steps           []*stepView
	Warnings        []string
	// Failure is why a turn had no reply to work through.
	Failure string
	// Figures are its times, tokens and cost.
	Figures []string
	// Changed counts the files that a turn changed, and DiffURL shows how.
	Changed, turn int
	DiffURL       string
}

// stepView is one of a reply's programs or plain tool calls, and what became of it.
type stepView struct {
	Language, Source string
	// Rerun is the program that ran last in the place of Source.
	Rerun             string
	Marked, RerunMark int
	Tool, Arguments   string
	Result            *readingView
	Calls             page.Calls
	Logs              string
	LogsSuppressed    int
	ErrorType, Error  string

	// called is when the last of Calls began.
	called time.Time
}

// readingView is a message to the model.
type readingView struct {
	Heading, Body, Tone string
	// Image is the id of the message, if it has a picture.
	Image string
	Lines int
	Open  bool
}

// loader reads entries' lines back from a record.
type loader struct {
	*outline
	file io.ReaderAt
}

func (l loader) entry(v entryView, e *entry) entryView {
	for _, id := range e.given {
		// The run's own task is at the top of the page, and each follow-up has an entry.
		if read, ok := l.reading(id); ok && (read.Heading != display.Task || !e.followedUp && strings.TrimSpace(read.Body) != strings.TrimSpace(l.start.Task)) {
			read.Open = read.Open && (read.Heading == display.Task || read.Heading == display.Notice)
			v.Given = append(v.Given, read)
		}
	}
	// next is the index of the step that operations belong to.
	next := 0
	for _, at := range e.lines {
		line, err := at.Read(l.file)
		if err != nil {
			v.Warnings = append(v.Warnings, "The record has changed, and a line of it cannot be read: "+err.Error())
			break
		}
		switch event := line.Event.(type) {
		case record.APICall, record.APIResult, record.Shell:
			v.step(next).operation(line)
		case record.CodeExecution:
			v.step(event.Index).executed(event, e.language)
			next = event.Index + 1
		case record.CallResult:
			step := v.step(event.Index)
			step.ErrorType, next = event.ErrorType, event.Index+1
			if read, ok := l.reading(event.Message); ok && event.OK {
				step.Result = &read
			} else {
				step.Error = read.Body
			}
		case record.Results:
			l.results(&v, event.Messages)
		default:
			v.add(event, e.language)
		}
	}
	return v
}

func (v *entryView) add(event record.Event, language string) {
	switch event := event.(type) {
	case record.Reply:
		v.reply(event, language)
	case record.Usage:
		if event.Prompt()+event.Output > 0 {
			v.Figures = append(v.Figures, display.Tokens(event.Usage))
		}
		if event.Cost != nil && *event.Cost > 0 {
			v.Figures = append(v.Figures, display.Cost(event.Cost))
		}
	case record.TurnTiming:
		if event.ModelMs+event.CompileMs+event.RunMs == 0 {
			return // the process that timed it was stopped
		}
		v.Figures = append([]string{
			"model " + display.Duration(event.ModelMs), "compile " + display.Duration(event.CompileMs), "run " + display.Duration(event.RunMs),
		}, v.Figures...)
		if event.CompileMs < 0.05 {
			v.Figures = slices.Delete(v.Figures, 1, 2)
		}
	case record.FilesChanged:
		v.Changed, v.turn = v.Changed+len(event.Files)+event.More, event.Turn
	case record.TurnOutcome:
		v.Failure = cmp.Or(v.Failure, clip(event.Message))
	case record.ModelRetry:
		v.warn(fmt.Sprintf("Attempt %d failed, and the next came %s later: %s", event.Attempt, display.Duration(event.DelayMs), event.Cause))
	case record.ResponseRejected:
		v.Failure = "The reply was discarded: " + clip(event.Reason)
	case record.Warning:
		v.warn(event.Message)
	case record.Compaction:
		size := display.Count(event.TokensBefore, "token") + " → " + display.Count(event.TokensAfter, "token")
		if v.Text = clip(event.Summary); event.Owed {
			size = "the agent is told to compact its " + display.Count(event.TokensBefore, "token")
		}
		v.Figures = append([]string{event.Strategy, size}, v.Figures...)
	case record.SessionResumed:
		v.Title = "The run was resumed"
	case record.FollowUp:
		v.Title, v.Text = "Follow-up", clip(event.Text)
	case record.AgentTransition:
		v.Title = "Goes on as " + display.Profile(event.To, event.ToState)
		v.Figures = []string{"was " + display.Profile(event.From, event.FromState)}
	case record.LimitExceeded:
		v.Title, v.Failure = "Stopped by "+event.Limit, clip(event.Message)
	case record.AgentEnded:
		v.Title, v.State, v.Text, v.Failure = "Ended", string(event.Status), clip(event.Summary), clip(event.Error)
	}
}

func (v *entryView) warn(message string) { v.Warnings = append(v.Warnings, clip(message)) }

func (v *entryView) reply(reply record.Reply, language string) {
	v.Text, v.Reasoning, v.Healing = clip(display.Prose(reply)), clip(strings.TrimSpace(reply.Reasoning)), reply.Healing
	for i, program := range reply.Programs {
		step := v.step(i)
		step.Language, step.Source = language, clipProgram(program)
	}
	for i, call := range reply.Calls {
		var indented bytes.Buffer
		if json.Indent(&indented, []byte(excerpt.Head(call.Arguments, maxText)), "", "  ") == nil {
			call.Arguments = indented.String()
		}
		step := v.step(i)
		step.Tool, step.Arguments = cmp.Or(call.Name, "(no name)"), clip(call.Arguments)
	}
}

// step is the one at an index, or else a new last one.
func (v *entryView) step(index int) *stepView {
	if index < 0 || index >= len(v.Steps) {
		index, v.Steps = len(v.Steps), append(v.Steps, &stepView{})
	}
	return v.Steps[index]
}

func (s *stepView) operation(line record.Line) {
	if call, begins := line.Event.(record.APICall); begins {
		s.Calls.Listed, s.called = append(s.Calls.Listed, page.Call{Operation: call.ID, Args: call.Args}), line.Time
	}
	if len(s.Calls.Listed) == 0 {
		return
	}
	switch last := &s.Calls.Listed[len(s.Calls.Listed)-1]; event := line.Event.(type) {
	case record.APIResult:
		last.Ended, last.Code, last.Message = true, event.Code, event.Message
		// A record that was written by hand has no times.
		if event.DurationMs > 0 {
			last.Took = display.Duration(event.DurationMs)
		} else if took := line.Time.Sub(s.called); !s.called.IsZero() && took >= 0 {
			last.Took = display.Duration(record.Milliseconds(took))
		}
	case record.Shell:
		last.Command, last.ExitCode = event.Command, event.ExitCode
	}
}

func (s *stepView) executed(event record.CodeExecution, language string) {
	s.Language, s.Rerun = language, clipProgram(event.Source)
	s.ErrorType, s.Error = event.ErrorType, clip(strings.TrimSpace(event.Error))
	s.Logs, s.LogsSuppressed = clip(strings.Join(event.Logs, "\n")), event.LogsSuppressed
	s.Calls.Unlisted = max(event.APICalls-len(s.Calls.Listed), 0)
	switch at := event.Location; {
	case at == nil || !display.IsProgram(language, at.File):
	case s.Rerun != "":
		s.RerunMark = int(at.Line)
	default:
		s.Marked = int(at.Line)
	}
}

// results adds what a turn gave the model to read, less the errors that stand under their programs.
func (l loader) results(v *entryView, ids []string) {
	shown := map[string]bool{}
	for _, step := range v.Steps {
		shown[step.Error] = true
	}
	for _, id := range ids {
		if read, ok := l.reading(id); ok && (read.Tone != "bad" || !shown[read.Body]) {
			read.Open = read.Open && !v.Folded
			v.Read = append(v.Read, read)
		}
	}
	// What the model read of the output stands for the log.
	if slices.ContainsFunc(v.Read, func(read readingView) bool { return read.Heading == display.Printed }) {
		for _, step := range v.Steps {
			step.Logs = ""
		}
	}
}

func (l loader) message(id string) (model.Message, bool) {
	line, _ := l.messages[id].at.Read(l.file) // a line that cannot be read has no event
	event, ok := line.Event.(record.ContextMessage)
	return event.Message, ok
}

func (l loader) reading(id string) (readingView, bool) {
	message, ok := l.message(id)
	read := readingView{Heading: "Result", Body: message.Text}
	switch message.Role {
	case model.System:
		read.Heading = systemHeading
	case model.User:
		read.Heading, read.Body = display.Split(message.Text)
	}
	switch read.Heading {
	case display.CompilerError, display.RuntimeError:
		read.Tone, read.Body = "bad", strings.TrimSpace(read.Body)
	case display.Notice:
		read.Tone = "warn"
	}
	if message.Image != nil {
		read.Image = id
	}
	if read.Body = strings.TrimRight(read.Body, "\r\n"); read.Body != "" {
		read.Lines = strings.Count(read.Body, "\n") + 1
	}
	read.Open = read.Lines <= maxOpenLines && len(read.Body) <= maxOpenBytes
	read.Heading, read.Body = excerpt.Line(read.Heading, 300), clip(read.Body)
	return read, ok
}

// clip keeps both ends of a long text, and says how much it has left out.
func clip(text string) string { return excerpt.Middle(text, maxText/2) }

// clipProgram keeps the start of a long program, so that its lines keep their numbers.
func clipProgram(source string) string {
	if head := excerpt.Head(source, maxText); len(source) > maxText {
		return head + "\n[" + display.Count(len(source)-len(head), "more byte") + "]"
	}
	return source
}
