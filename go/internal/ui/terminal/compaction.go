package terminal

import (
	"strings"

	"github.com/dustin/go-humanize"

	"example.com/gg/internal/record"
	"example.com/gg/internal/ui/display"
)

// showCompaction takes the events of a compaction, which belong to no turn, and reports whether this was one.
func (r *Run) showCompaction(a *agent, event record.Event) bool {
	switch event := event.(type) {
	case record.Prompt:
		if a.summing = nil; event.Compaction {
			a.summing = &record.Usage{}
		}
		return event.Compaction
	case record.Usage:
		if a.summing != nil {
			*a.summing = event
		}
		return a.summing != nil
	case record.Reply:
		return event.Compaction
	case record.Compaction:
		r.release(a)
		r.print(r.compaction(a, event))
		a.summing, r.current = nil, nil
		return true
	}
	return false
}

func (r *Run) compaction(a *agent, event record.Compaction) string {
	text := r.rule(r.strong.Render(r.name(a, "Compaction")))
	before := humanize.Comma(int64(event.TokensBefore))
	if event.Owed {
		return text + r.figures("The agent is told to compact its "+before+" tokens", []string{oneLine(event.Strategy)})
	}
	figures := []string{oneLine(event.Strategy)}
	if usage := a.summing; usage != nil && usage.Prompt() > 0 {
		figures = append(figures, display.Tokens(usage.Usage), display.Cost(usage.Cost))
	}
	return text + r.block(indent, r.plain, shorten(strings.TrimSpace(event.Summary))) + "\n" +
		r.figures(before+" → "+display.Count(event.TokensAfter, "token"), figures)
}
