package sandbox

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAFloodOfLinesIsLoggedLikeATrickle(t *testing.T) {
	for _, count := range []int{maxLogLines, maxLogLines + 1, 5000} {
		for _, width := range []int{1, 500} {
			var text strings.Builder
			for i := range count {
				fmt.Fprintf(&text, "%*d\n", width, i)
			}
			text.WriteString("unfinished")
			flood, trickle := newOutput(), newOutput()
			fmt.Fprint(flood.stdout(), "earlier\nbegun ")
			fmt.Fprint(flood.stdout(), text.String())
			for line := range strings.Lines("earlier\nbegun " + text.String()) {
				fmt.Fprint(trickle.stdout(), line)
			}
			wantLines, wantLost, _ := trickle.close()
			lines, lost, _ := flood.close()
			assert.Equal(t, wantLines, lines)
			assert.Equal(t, wantLost, lost)
		}
	}
}

func TestModuleErrorsAreBounded(t *testing.T) {
	var r reports
	r.reportModuleError(strings.Repeat("k", maxModuleKey+1), "failed")
	assert.Empty(t, r.moduleErrors)
	for i := range 2 * maxModuleErrors {
		r.reportModuleError(fmt.Sprint(i), "failed")
	}
	assert.Len(t, r.moduleErrors, maxModuleErrors)
}
