package terminal

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/gg/gg"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sdk/shell"
	"example.com/gg/internal/ui/display"
)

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
	out.WriteString("\n")
	if files := event.ChangedFiles; len(files) > 0 {
		out.WriteString(indent + r.strong.Render(display.Count(len(files), "file")+" changed") + "\n" + r.changes(files, 0, maxChanged))
	} else if !event.ChangesUnknown {
		out.WriteString(indent + "No file changed.\n")
	}
	if event.ChangesUnknown {
		out.WriteString(r.block(indent, r.warn, "Files may have changed that gg could not list."))
	}
	return out.String()
}

// HowToResume gives a command that works from any directory. The record supplies the other flags.
func HowToResume(options gg.RunOptions, result *gg.RunResult) string {
	words := []string{anchored(os.Args[0]), "run", "--resume", result.ID}
	if options.Runs != "" {
		words = append(words, "--runs", anchored(options.Runs+"/"))
	}
	if path, err := filepath.Abs(options.MCPConfig); err == nil && options.MCPConfig != "" {
		words = append(words, "--mcp-config", path)
	}
	lead := "To go on:"
	var task string
	switch result.Status {
	case gg.GaveUp, gg.Replied:
		task = ` "MORE"`
	case gg.Exhausted:
		words = append(words, "--max-turns", strconv.Itoa(2*result.Turns))
	case gg.TimedOut, gg.LimitExceeded:
		lead = "To go on (add --config FILE to raise a ceiling on time or cost):"
	}
	for i, word := range words {
		words[i] = shell.Word(word)
	}
	return lead + "\n  " + strings.Join(words, " ") + task
}

// anchored makes a path absolute, unless it is a bare name for the shell to look up.
func anchored(path string) string {
	if absolute, err := filepath.Abs(path); err == nil && strings.Contains(path, "/") {
		return absolute
	}
	return path
}
