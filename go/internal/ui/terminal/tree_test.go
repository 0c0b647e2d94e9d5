package terminal

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/record"
)

func under(parent string) record.AgentSurface {
	return record.AgentSurface{Parent: parent, Profile: "scout", Language: "cpp", Model: "some/model"}
}

var finished = record.AgentEnded{Status: record.Completed, Summary: "Found it."}

func TestAPipeGetsWholeTurnsNewsAndTheFinalTree(t *testing.T) {
	var out strings.Builder
	r := NewScreen(&out).Watch("runs")
	feed(t, r, "root", under(""))
	feed(t, r, "root.1", under("root"), record.Reply{Turn: 1, Programs: []string{"first's line"}})
	feed(t, r, "root.2", under("root"), record.Reply{Turn: 1, Programs: []string{"second's line"}})
	feed(t, r, "root.1.1", under("root.1"), record.Reply{Turn: 1, Programs: []string{"cut short"}})
	feed(t, r, "root.1", record.Shell{Command: "first's command"})
	feed(t, r, "#board", record.IssueState{ID: "ISSUE-1", Title: "Parse", Status: "in-progress"})
	feed(t, r, "root.2", record.TurnOutcome{Turns: 1}, record.AgentEnded{Status: record.Exhausted, Error: "no turns left"})
	feed(t, r, "root.1", record.TurnOutcome{Turns: 1}, record.AgentTransition{From: "scout", To: "clerk", ToState: "file"},
		record.AgentSurface{Parent: "root", Profile: "clerk", State: "file", Language: "python"}, finished)
	feed(t, r, "#board", record.IssueState{ID: "ISSUE-1", Title: "Parse", Status: "failed", Note: "Its branch is kept."})
	feed(t, r, "root", record.SessionSummary{Status: record.Canceled})
	for _, part := range []string{
		`● root.1 started under root · scout · cpp · some/model\n● root.2 started`,
		`● ISSUE-1 in progress · Parse\n`,
		`root.2 · Turn 1 ─+\n +1 │ second's line\n\n  ✓ ok\n\n✗ root.2 exhausted · scout · cpp · turn 1\n  no turns left\n`,
		`root.1 · Turn 1 ─+\n +1 │ first's line\n\n  \$ first's command.*\n\n  ✓ ok\n\n→ root.1 goes on as clerk \(file\) · was scout\n✓ root.1 completed.*\n  Found it.\n`,
		`✗ ISSUE-1 failed · Parse\n  Its branch is kept.\n`,
		`root.1.1 · Turn 1 ─+\n +1 │ cut short\n\n── Run ended`,
	} {
		assert.Regexp(t, part, out.String())
	}
	assert.Contains(t, out.String(), `
  ✗ root canceled · scout · cpp
  ├─ ✓ root.1 completed · clerk (file) · python · turn 1
  │  └─ ■ root.1.1 stopped · scout · cpp · turn 1
  └─ ✗ root.2 exhausted · scout · cpp · turn 1

  ✗ ISSUE-1 failed · Parse
`)
	assert.NotContains(t, out.String(), "continued")
}

func TestOtherOwnersOfLinesAreNoAgents(t *testing.T) {
	events := []record.Event{under(""), record.Reply{Turn: 1, Programs: []string{"a"}}, record.TurnOutcome{Turns: 1}, finished, record.SessionSummary{}}
	var out strings.Builder
	r := NewScreen(&out).Watch("runs")
	for _, owner := range []string{"#tree", "#board", "memories@scout", "memories:root:scratchpad", "root.1"} {
		feed(t, r, owner, record.State{})
	}
	feed(t, r, "root", events...)
	assert.Equal(t, shown(t, events...), out.String())
	assert.Equal(t, 1, strings.Count(out.String(), "root"), out.String())
}

func TestAResumedRunKeepsThoseThatHadEnded(t *testing.T) {
	var past []byte
	for _, line := range []record.Line{
		{Agent: "root", Event: record.SessionStarted{Version: record.Version}}, {Agent: "root", Event: under("")},
		{Agent: "root.1", Event: under("root")}, {Agent: "root.1", Event: record.TurnOutcome{Turns: 4}}, {Agent: "root.1", Event: finished},
		{Agent: "#board", Event: record.IssueState{ID: "ISSUE-1", Title: "Parse", Status: "done"}},
	} {
		data, err := record.Encode(line.Agent, time.Now(), line.Event)
		require.NoError(t, err)
		past = append(past, data...)
	}
	run := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(run, record.FileName), past, 0o644))
	var out strings.Builder
	feed(t, NewScreen(&out).Watch(filepath.Dir(run)), "root", record.SessionResumed{Run: filepath.Base(run)}, record.SessionSummary{})
	assert.Contains(t, out.String(), "└─ ✓ root.1 completed · scout · cpp · turn 4\n\n  ✓ ISSUE-1 done · Parse\n")
}

// crowd is a root that waits for 63 agents, of which the last two are at work, and 20 issues.
func crowd(t *testing.T, r *Run) {
	feed(t, r, "root", under(""), record.Prompt{Turn: 2}, record.APICall{ID: waitForSubagents})
	for i := range 61 {
		feed(t, r, fmt.Sprint("root.", i*9%61+1), under("root"), finished)
	}
	feed(t, r, "root.61.1", under("root.61"), record.Prompt{Turn: 3})
	feed(t, r, "root.61.2", under("root.61"), record.ProgramStarted{Turn: 1}, record.APICall{ID: shellOperation, Args: strings.Repeat("make ", 20)})
	for i := 1; i < 20; i++ {
		feed(t, r, "#board", record.IssueState{ID: fmt.Sprint("ISSUE-", i), Status: "done"})
	}
	feed(t, r, "#board", record.IssueState{ID: "ISSUE-20", Title: "Last", Status: "in-review"})
}

func TestATreeThatDoesNotFitKeepsThoseAtWork(t *testing.T) {
	r := NewScreen(io.Discard).Watch("runs")
	crowd(t, r)
	assert.Regexp(t, `^○ root waiting · scout · cpp · turn 2 · \S+ s · for subagents
├─ ✓ root.1 completed · scout · cpp
└─ ✓ root.61 completed · scout · cpp
   ├─ ● root.61.1 thinking · scout · cpp · turn 3 · \S+ s
   └─ ● root.61.2 running · scout · cpp · turn 1 · \S+ s · make .*
\[59 more agents: 59 completed\]
✓ ISSUE-1 done.*
● ISSUE-20 in review · Last
\[18 more issues: 18 done\]$`, strings.Join(r.overview(9, stillSign), "\n"))
	for room := range 90 {
		assert.Len(t, r.overview(room, stillSign), min(room, 84))
	}
}

func TestTheLiveTreeFitsTheWindowAndIsErasedExactly(t *testing.T) {
	person, program := openTerminal(t, 50)
	read := make(chan []byte)
	go func() {
		all, _ := io.ReadAll(person) // a closed terminal ends in an error
		read <- all
	}()
	r := NewScreen(program).Watch("runs")
	crowd(t, r)
	feed(t, r, "root.61.1", record.Reply{Turn: 3, Programs: []string{"kept"}}, record.TurnOutcome{Turns: 3})
	r.Close()
	require.NoError(t, program.Close())
	seen := string(<-read)

	// Play the erasures back, as a terminal would.
	erase := regexp.MustCompile(`\r(?:\x1b\[K|\x1b\[(\d*)A\x1b\[J)`)
	var screen []string
	pieces := erase.Split(seen, -1)
	for i, match := range erase.FindAllStringSubmatch(seen, -1) {
		screen = append(screen, strings.Split(ansi.Strip(pieces[i]), "\r\n")...)
		up, _ := strconv.Atoi(match[1])
		if strings.HasSuffix(match[0], "J") {
			up = max(up, 1)
		}
		assert.LessOrEqual(t, up, 12)
		for _, line := range screen[len(screen)-up-1:] {
			assert.Less(t, ansi.StringWidth(line), 50)
		}
		screen = screen[:len(screen)-up-1]
	}
	assert.Contains(t, ansi.Strip(seen), "root.61.2 running")
	assert.Regexp(t, `^  agent .*\n\n── root.61.1 · Turn 3 ─+\n   1 │ kept\n\n  ✓ ok$`, strings.Join(screen, "\n")+pieces[len(pieces)-1])
}
