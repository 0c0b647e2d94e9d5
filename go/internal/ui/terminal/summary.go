package terminal

import (
	"fmt"
	"strings"

	"example.com/gg/internal/record"
	"example.com/gg/internal/ui/display"
)

// maxChanged is how many changed files are listed. The record has them all.
const maxChanged = 100

func (r *Run) summary(event record.SessionSummary) string {
	style := r.bad
	if event.Status == record.Completed {
		style = r.good.Bold(true)
	}
	var out strings.Builder
	out.WriteString(r.rule(style.Render("Run ended: " + oneLine(string(event.Status)))))
	if event.Summary != "" {
		out.WriteString(r.block(indent, r.plain, event.Summary) + "\n")
	}
	out.WriteString(r.finalTree())
	errors := 0
	for _, n := range event.Errors {
		errors += n
	}
	out.WriteString(r.figures(display.Count(event.Turns, "turn"), []string{
		display.Count(errors, "error"), display.Duration(event.DurationMs), display.Tokens(event.Usage), display.Cost(event.Cost),
	}))
	return out.String() + "\n" + r.changedFiles(event.ChangedFiles)
}

func (r *Run) changedFiles(files []record.ChangedFile) string {
	if len(files) == 0 {
		return indent + "No file changed.\n"
	}
	var out strings.Builder
	out.WriteString(indent + r.strong.Render(display.Count(len(files), "file")+" changed") + "\n")
	for _, file := range files[:min(len(files), maxChanged)] {
		style := r.warn
		switch file.Change {
		case "added":
			style = r.good
		case "deleted":
			style = r.bad.Bold(false)
		}
		out.WriteString(indent + style.Render(fmt.Sprintf("%-9s", oneLine(file.Change))) + oneLine(file.Path) + "\n")
	}
	if len(files) > maxChanged {
		out.WriteString(r.block(indent, r.faint, "["+display.Count(len(files)-maxChanged, "more file")+", listed in the record]"))
	}
	return out.String()
}
