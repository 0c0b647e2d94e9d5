package terminal

import (
	"io"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/study"
	"example.com/gg/internal/study/trial"
)

func playStudy(out io.Writer) {
	s := NewScreen(out).WatchStudy(5)
	status := study.Progress{Planned: 12, Running: 2, Spent: 0.25}
	s.Update(status)
	status.Passed, status.Result = 1, &trial.Result{ID: "a.go.m.1", Verdict: trial.Pass, Turns: 2, DurationMs: 1500, Cost: new(0.25)}
	s.Update(status)
	s.Notice("a worker was lost")
	fault := &trial.Fault{Kind: trial.ProviderFault, Message: "\x1b[2Jno"}
	status.Faulted, status.Result = 1, &trial.Result{ID: "b.go.m.1", Verdict: trial.Faulted, Fault: fault, DurationMs: 20}
	s.Update(status)
	s.Close()
}

func TestAStudyInAPipeIsALineForEachTrial(t *testing.T) {
	var out strings.Builder
	playStudy(&out)
	assert.Equal(t, `[ 1/12] pass  a.go.m.1 · 2 turns · 1.5 s · cost 0.2500
a worker was lost
[ 2/12] fault b.go.m.1 · 0 turns · 20 ms
        provider: \x1b[2Jno
`, out.String())
}

func TestAStudysTotalsFitTheTerminalAndAreErased(t *testing.T) {
	for columns, totals := range map[int]string{100: "2/12 · 2 running · 1 passed · 1 fault · cost 0.2500 of 5", 30: "2/12 · 2 running"} {
		person, program := openTerminal(t, uint16(columns))
		playStudy(program)
		require.NoError(t, program.Close())
		text, _ := io.ReadAll(person) // a closed terminal ends in an error
		assert.Contains(t, ansi.Strip(string(text)), totals)
		frames := strings.Split(string(text), "\r"+ansi.EraseLineRight)
		assert.Empty(t, frames[len(frames)-1])
		for _, frame := range frames {
			assert.Less(t, ansi.StringWidth(frame[strings.LastIndex(frame, "\n")+1:]), columns)
		}
	}
}
