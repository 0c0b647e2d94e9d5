package terminal

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/dustin/go-humanize"

	"example.com/gg/internal/record"
	"example.com/gg/internal/ui/display"
	"example.com/gg/internal/ui/runlist"
)

// Runs lists each run on two lines: where it stands, and then its task.
func (s *Screen) Runs(runs []runlist.Run) string {
	if len(runs) == 0 {
		return "No runs.\n"
	}
	var out strings.Builder
	for _, run := range runs {
		style, about := s.warn, []string{}
		if run.Status == string(record.Completed) {
			style = s.good
		}
		if run.Problem == nil {
			about = append(about, humanize.Time(run.Updated), oneLine(run.Workspace))
		}
		if run.Summary != nil {
			about = append([]string{display.Count(run.Summary.Turns, "turn")}, about...)
		}
		task := run.Start.Task
		if run.Problem != nil {
			task = run.Problem.Error()
		}
		fmt.Fprintf(&out, "%s  %s  %s\n%s\n", s.strong.Render(oneLine(run.ID)), style.Render(oneLine(run.Status)), s.faint.Render(joined(about...)),
			ansi.Truncate(indent+oneLine(strings.Join(strings.Fields(task), " ")), cmp.Or(s.width(), maxViewLine), "…"))
	}
	return out.String()
}
