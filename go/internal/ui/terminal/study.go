package terminal

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"

	"example.com/gg/internal/study"
	"example.com/gg/internal/study/trial"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/ui/display"
)

const (
	barWidth = 20
	// maxFaultChars bounds the reason that is shown under a trial. Its result has all of it.
	maxFaultChars = 300
)

// Study prints a line for each trial. A terminal also gets a last line that keeps the totals.
// A failure to print is passed over, since a study's results are in its folder.
type Study struct {
	*Screen
	started time.Time
	maxCost float64

	mu     sync.Mutex
	status study.Progress
	// foot is the last line as it is on the screen.
	foot string
}

// WatchStudy starts the display of a study that may cost maxCost, or anything if that is 0.
func (s *Screen) WatchStudy(maxCost float64) *Study {
	return &Study{Screen: s, started: time.Now(), maxCost: maxCost}
}

// Update takes the totals, and the trial that has changed them if there is one.
func (s *Study) Update(status study.Progress) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.status = status; status.Result == nil {
		s.write("")
	} else {
		s.write(s.trialLines(*status.Result))
	}
}

// Notice prints a line among the trials'.
func (s *Study) Notice(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.write(oneLine(text) + "\n")
}

// Close takes the totals away.
func (s *Study) Close() { s.Update(study.Progress{}) }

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

func (s *Study) trialLines(t trial.Result) string {
	style := s.warn
	switch t.Verdict {
	case trial.Pass:
		style = s.good
	case trial.Fail:
		style = s.bad
	}
	figures := []string{display.Count(t.Turns, "turn"), display.Duration(t.DurationMs)}
	if t.Cost != nil {
		figures = append(figures, display.Cost(t.Cost))
	}
	planned := fmt.Sprint(s.status.Planned)
	count := fmt.Sprintf("[%*d/%s] ", len(planned), s.status.Finished(), planned)
	line := s.faint.Render(count) + style.Render(fmt.Sprintf("%-5s", oneLine(string(t.Verdict)))) + " " + oneLine(t.ID) + s.faint.Render(separator+joined(figures...))
	if line += "\n"; t.Fault != nil {
		line += s.block(strings.Repeat(" ", len(count)), s.faint, excerpt.Line(string(t.Fault.Kind)+": "+t.Fault.Message, maxFaultChars))
	}
	return line
}

// footLine fits the window, since a line that wrapped could not be erased.
func (s *Study) footLine() string {
	now, width := s.status, s.width()
	if now.Planned == 0 || width == 0 || !s.coloured {
		return ""
	}
	elapsed := time.Since(s.started)
	figures := []string{fmt.Sprintf("%d/%d", now.Finished(), now.Planned), fmt.Sprintf("%d running", now.Running), fmt.Sprintf("%d passed", now.Passed)}
	if now.Faulted > 0 {
		figures = append(figures, s.warn.Render(display.Count(now.Faulted, "fault")))
	}
	if s.maxCost > 0 {
		figures = append(figures, fmt.Sprintf("%s of %g", display.Cost(&now.Spent), s.maxCost))
	} else if now.Spent > 0 {
		figures = append(figures, display.Cost(&now.Spent))
	}
	text := joined(append(figures, s.faint.Render(elapsed.Truncate(time.Second).String()))...)
	if room := min(barWidth, width-ansi.StringWidth(text)-4); room >= barWidth/4 {
		filled := min(room*now.Finished()/now.Planned, room)
		text = s.heading.Render(strings.Repeat("━", filled)) + s.faint.Render(strings.Repeat("─", room-filled)) + " " + text
	}
	return ansi.Truncate(s.heading.Render(string(spinner[int(elapsed/frameTime)%len(spinner)]))+" "+text, width-1, "…")
}
