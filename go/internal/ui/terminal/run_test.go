package terminal

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"example.com/gg/internal/language"
	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
	"example.com/gg/internal/ui/display"
)

func feed(t *testing.T, r *Run, agent string, events ...record.Event) {
	t.Helper()
	for _, event := range events {
		line, err := record.Encode(agent, time.Now(), event)
		require.NoError(t, err)
		require.NoError(t, r.Line(line))
	}
}

func shown(t *testing.T, events ...record.Event) string {
	t.Helper()
	var out strings.Builder
	r := NewScreen(&out).Watch("runs")
	feed(t, r, "root", events...)
	r.Close()
	return out.String()
}

func message(id, heading, body string) record.ContextMessage {
	return record.ContextMessage{ID: id, Message: model.Message{Role: model.User, Text: heading + "\n----\n" + body}}
}

func numbered(noun string, n int) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, "%s %d\n", noun, i+1)
	}
	return out.String()
}

func TestViewsAreShortenedAndErrorsAreNot(t *testing.T) {
	trace := numbered("frame", 40)
	text := shown(t,
		record.AgentSurface{Language: "python"},
		record.Reply{Turn: 1, Programs: []string{"first", "a\r\nb\r\n"}},
		record.CodeExecution{Turn: 1, Index: 1, Error: trace, Location: &language.Location{File: "program.py", Line: 2}},
		message("v", "View: rows", numbered("row", 40)), message("e", display.RuntimeError, trace),
		record.Results{Turn: 1, Messages: []string{"v", "e"}},
	)
	assert.Contains(t, text, "│ row 8\n  │ [28 more lines]\n  │ row 37\n")
	assert.Equal(t, 40, strings.Count(text, "frame"))
	assert.Contains(t, text, "--> program.py:2\n  │     2 | b\n")
}

func TestALineIsQuotedOnlyFromTheSourceThatItIsIn(t *testing.T) {
	failing := func(file, rerun string) string {
		return shown(t,
			record.AgentSurface{Language: "python"}, record.Reply{Turn: 1, Programs: []string{"submitted"}},
			record.CodeExecution{Turn: 1, Error: "it broke", Source: rerun, Location: &language.Location{File: file, Line: 1}},
			message("e", display.RuntimeError, "it broke\n\n[turn 1, 9 tokens; window 3% full]"), record.Results{Turn: 1, Messages: []string{"e"}},
		)
	}
	assert.Contains(t, failing("program.py", ""), "1 | submitted")
	assert.Equal(t, 1, strings.Count(failing("program.py", ""), "it broke"))
	assert.Contains(t, failing("program.py", "patched"), "--> the rerun of program.py:1\n  │     1 | patched")
	assert.NotContains(t, failing("tools.py", ""), "-->")
}

func TestACompactionIsNoTurn(t *testing.T) {
	text := shown(t,
		record.Compaction{Turn: 1, Strategy: "self-compaction", Owed: true, TokensBefore: 8000},
		record.Prompt{Turn: 2, Compaction: true}, record.Usage{Turn: 2, Usage: model.Usage{Input: 9000, Output: 70}},
		record.Reply{Turn: 2, Text: "Half done.", Compaction: true},
		record.Compaction{Turn: 1, Strategy: "self-summarization", TokensBefore: 9000, TokensAfter: 1200, Summary: "Half done."},
	)
	assert.NotContains(t, text, "Turn")
	assert.Contains(t, text, "told to compact its 8,000 tokens")
	assert.Equal(t, 1, strings.Count(text, "Half done."))
	assert.Contains(t, text, "9,000 → 1,200 tokens · self-summarization · 9,000 tokens in, 70 out")
}

func TestATurnEndsWithItsFigures(t *testing.T) {
	usage := record.Usage{Turn: 1, Usage: model.Usage{Input: 200, CacheRead: 1000, Output: 56}}
	ending := record.TurnOutcome{Outcome: "progressed", Turns: 1}
	assert.Contains(t, shown(t, usage, record.TurnTiming{Turn: 1, ModelMs: 2340, RunMs: 1.25}, ending),
		"✓ ok · model 2.3 s · run 1.2 ms · 1,200 tokens in (1,000 cached), 56 out · cost unknown\n")
	usage.Cost = new(0.0123)
	assert.Contains(t, shown(t, usage, ending), "cost 0.0123\n")
}

func TestAPlainTextReplyShowsItsProgramOnce(t *testing.T) {
	text := shown(t, record.Reply{Turn: 1, Text: "Here goes.\n```\nthe code\n```", Programs: []string{"the code\n"}, Healing: []string{"strip-fences"}})
	assert.Contains(t, text, "Here goes.\n\n   1 │ the code\n")
	assert.Equal(t, 1, strings.Count(text, "the code"))
}

func TestAgentsKeepTheirOwnTurns(t *testing.T) {
	var out strings.Builder
	r := NewScreen(&out).Watch("runs")
	feed(t, r, "root", record.AgentSurface{Language: "python"}, record.Reply{Turn: 3, Programs: []string{"the root's line"}})
	feed(t, r, "child", record.Reply{Turn: 1, Programs: []string{"the child's line"}}, record.TurnOutcome{Turns: 1})
	feed(t, r, "root", record.CodeExecution{Turn: 3, Error: "no", Location: &language.Location{File: "program.py", Line: 1}}, record.Results{Turn: 3})
	r.Close()
	assert.Regexp(t, `(?s)child · Turn 1 .*root · Turn 3, continued .*1 \| the root's line`, out.String())
}

func TestNoTextReachesTheTerminalAsACommand(t *testing.T) {
	const bad = "a\x1b]0;title\a\u009b2J\r\bz"
	var out strings.Builder
	r := NewScreen(&out).Watch(bad)
	feed(t, r, "root", record.SessionStarted{Run: bad, Task: bad, Workspace: bad})
	feed(t, r, bad,
		record.AgentSurface{Language: bad, Model: bad, Profile: bad, State: bad, Parent: bad + "2"}, record.Results{}, record.Warning{Message: bad},
		record.Prompt{Turn: 1}, record.ModelRetry{Turn: 1, Cause: bad},
		record.Reply{Turn: 1, Text: bad, Reasoning: bad, Programs: []string{bad, bad}, Healing: []string{bad}},
		record.APICall{ID: shellOperation, Args: bad}, record.Shell{Command: bad},
	)
	out.WriteString(strings.Join(r.overview(10, stillSign), ""))
	feed(t, r, "#board", record.IssueState{ID: bad, Title: bad, Status: bad, Note: bad}, record.Warning{Message: bad})
	feed(t, r, bad,
		record.CodeExecution{Turn: 1, Error: bad, Logs: []string{bad}, Location: &language.Location{File: bad, Line: 1}},
		message("v", bad, bad), record.Results{Turn: 1, Messages: []string{"v"}},
		record.TurnOutcome{Outcome: "error", ErrorType: bad, Message: bad, Turns: 1},
		record.AgentTransition{From: bad, To: bad, FromState: bad, ToState: bad}, record.AgentEnded{Status: bad, Summary: bad, Error: bad},
		record.SessionSummary{Status: bad, Summary: bad, ChangedFiles: []record.ChangedFile{{Path: bad, Change: bad}}},
	)
	assert.Contains(t, out.String(), `a\x1b]0;title\a\u009b2J\r\bz`)
	assert.False(t, strings.ContainsFunc(out.String(), func(r rune) bool { return unicode.IsControl(r) && r != '\n' }), "%q", out.String())
}

func TestHighlightingOnlyAddsColour(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	t.Setenv("CLICOLOR_FORCE", "1")
	s := NewScreen(io.Discard)
	lines := []string{"", `return "é" + 1`, "", `/* """ an open end`}
	for _, id := range []string{"python", "cpp", "typescript", "javascript"} {
		coloured := s.highlight(id, lines)
		assert.Contains(t, coloured[1], s.plain.Foreground(magenta).Render("return"), id)
		assert.NotEqual(t, lines[1], coloured[1], id)
		assert.Equal(t, strings.Join(lines, "\n"), ansi.Strip(strings.Join(coloured, "\n")), id)
	}
	assert.Equal(t, lines, s.highlight("no such language", lines))
}

// openTerminal returns the two ends of a pseudo-terminal.
func openTerminal(t *testing.T, columns uint16) (person, program *os.File) {
	for name, value := range map[string]string{"TERM": "xterm-256color", "CI": "", "NO_COLOR": ""} {
		t.Setenv(name, value)
	}
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK, 0)
	require.NoError(t, err)
	person = os.NewFile(uintptr(fd), "terminal")
	t.Cleanup(func() { person.Close() })
	require.NoError(t, person.SetReadDeadline(time.Now().Add(time.Minute)))
	require.NoError(t, unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	require.NoError(t, unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: columns}))
	number, err := unix.IoctlGetInt(fd, unix.TIOCGPTN)
	require.NoError(t, err)
	program, err = os.OpenFile(fmt.Sprintf("/dev/pts/%d", number), os.O_WRONLY|unix.O_NOCTTY, 0)
	require.NoError(t, err)
	return person, program
}

func TestTheStatusLineFollowsTheRunAndIsErased(t *testing.T) {
	person, program := openTerminal(t, 60)
	var seen string
	await := func(text string) {
		for buffer := make([]byte, 4096); !strings.Contains(seen, text); {
			n, err := person.Read(buffer)
			require.NoError(t, err, "%q is not in %q", text, seen)
			seen += string(buffer[:n])
		}
	}
	r := NewScreen(program).Watch("runs")
	feed(t, r, "root", record.Prompt{Turn: 1})
	r.Progress("root", 2048)
	await("waiting for the model")
	await("2.0 KiB received")
	feed(t, r, "root", record.ProgramStarted{Turn: 1}, record.APICall{ID: shellOperation, Args: strings.Repeat("make ", 20)})
	await("running make")
	r.Close()
	require.NoError(t, program.Close())
	rest, _ := io.ReadAll(person) // a closed terminal ends in an error
	frames := strings.Split(seen+string(rest), "\r"+ansi.EraseLineRight)
	assert.Empty(t, frames[len(frames)-1])
	for _, frame := range frames {
		assert.Less(t, ansi.StringWidth(frame), 60)
	}
}

func TestNoColorKeepsATerminalPlain(t *testing.T) {
	person, program := openTerminal(t, 60)
	t.Setenv("NO_COLOR", "1")
	r := NewScreen(program).Watch("runs")
	assert.Nil(t, r.status.stop, "the status line is animated")
	feed(t, r, "root", record.AgentSurface{Language: "python"}, record.Reply{Turn: 1, Programs: []string{"return"}})
	r.Close()
	require.NoError(t, program.Close())
	text, _ := io.ReadAll(person)
	assert.Contains(t, string(text), "1 │ return")
	assert.NotContains(t, string(text), "\x1b")
}
