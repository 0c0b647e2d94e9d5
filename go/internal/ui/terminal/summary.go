package terminal

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/gg/gg"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sdk/shell"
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
	switch result.Status {
	case gg.Exhausted:
		words = append(words, "--max-turns", strconv.Itoa(2*result.Turns))
	case gg.TimedOut, gg.LimitExceeded:
		lead = "To go on (add --config FILE to raise a ceiling on time or cost):"
	}
	for i, word := range words {
		words[i] = shell.Word(word)
	}
	return lead + "\n  " + strings.Join(words, " ")
}

// anchored makes a path absolute, unless it is a bare name for the shell to look up.
func anchored(path string) string {
	if absolute, err := filepath.Abs(path); err == nil && strings.Contains(path, "/") {
		return absolute
	}
	return path
}
