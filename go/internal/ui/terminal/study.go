package terminal

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"

	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/ui/display"
)

const (
	barWidth = 20
	// maxFaultChars bounds the reason that is shown under a trial. Its result has all of it.
	maxFaultChars = 300
)

// StudyStatus is where a study stands.
type StudyStatus struct {
	Planned, Passed, Failed, Faulted, Running int
	Spent, MaxCost                            float64
}

func (s StudyStatus) finished() int { return s.Passed + s.Failed + s.Faulted }

// StudyTrial is a trial that has just finished.
type StudyTrial struct {
	// Verdict is pass, fail or fault, and Fault says why for the last.
	ID, Verdict, Fault string
	Turns              int
	DurationMs         float64
	Cost               *float64
}

// Study prints a line for each trial. A terminal also gets a last line that keeps the totals.
// A failure to print is passed over, since a study's results are in its folder.
type Study struct {
	*Screen
	started time.Time

	mu     sync.Mutex
	status StudyStatus
	// foot is the last line as it is on the screen.
	foot string
}

// WatchStudy starts a study's display.
func (s *Screen) WatchStudy() *Study { return &Study{Screen: s, started: time.Now()} }

// Update takes the totals, and the trial that has changed them if there is one.
func (s *Study) Update(status StudyStatus, finished *StudyTrial) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.status = status
	if finished == nil {
		s.write("")
	} else {
		s.write(s.trialLines(*finished))
	}
}

// Notice prints a line among the trials'.
func (s *Study) Notice(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.write(oneLine(text) + "\n")
}

// Close takes the totals away.
func (s *Study) Close() { s.Update(StudyStatus{}, nil) }

func (s *Study) write(text string) {
	foot := s.footLine()
	if text == "" && foot == s.foot {
		return
	}
	if s.foot != "" {
		text = "\r" + ansi.EraseLineRight + text
	}
	s.foot = foot
	_, _ = io.WriteString(s.out, text+foot)
}

func (s *Study) trialLines(t StudyTrial) string {
	style := s.warn
	switch t.Verdict {
	case "pass":
		style = s.good
	case "fail":
		style = s.bad
	}
	figures := []string{display.Count(t.Turns, "turn"), display.Duration(t.DurationMs)}
	if t.Cost != nil {
		figures = append(figures, display.Cost(t.Cost))
	}
	planned := fmt.Sprint(s.status.Planned)
	count := fmt.Sprintf("[%*d/%s] ", len(planned), s.status.finished(), planned)
	line := s.faint.Render(count) + style.Render(fmt.Sprintf("%-5s", oneLine(t.Verdict))) + " " + oneLine(t.ID) + s.faint.Render(separator+joined(figures...))
	return line + "\n" + s.block(strings.Repeat(" ", len(count)), s.faint, excerpt.Line(t.Fault, maxFaultChars))
}

// footLine fits the window, since a line that wrapped could not be erased.
func (s *Study) footLine() string {
	now, width := s.status, s.width()
	if now.Planned == 0 || width == 0 || !s.coloured {
		return ""
	}
	elapsed := time.Since(s.started)
	figures := []string{fmt.Sprintf("%d/%d", now.finished(), now.Planned), fmt.Sprintf("%d running", now.Running), fmt.Sprintf("%d passed", now.Passed)}
	if now.Faulted > 0 {
		figures = append(figures, s.warn.Render(display.Count(now.Faulted, "fault")))
	}
	if now.MaxCost > 0 {
		figures = append(figures, fmt.Sprintf("%s of %g", display.Cost(&now.Spent), now.MaxCost))
	} else if now.Spent > 0 {
		figures = append(figures, display.Cost(&now.Spent))
	}
	text := joined(append(figures, s.faint.Render(elapsed.Truncate(time.Second).String()))...)
	if room := min(barWidth, width-ansi.StringWidth(text)-4); room >= barWidth/4 {
		filled := min(room*now.finished()/now.Planned, room)
		text = s.heading.Render(strings.Repeat("━", filled)) + s.faint.Render(strings.Repeat("─", room-filled)) + " " + text
	}
	return ansi.Truncate(s.heading.Render(string(spinner[int(elapsed/frameTime)%len(spinner)]))+" "+text, width-1, "…")
}
