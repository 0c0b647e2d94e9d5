package record

import (
	"maps"
	"time"

	"example.com/gg/internal/model"
)

// Totals are sums over a run's events, for all its agents.
type Totals struct {
	Turns          int     `json:"turns"`
	CodeExecutions int     `json:"codeExecutions"`
	CompileMs      float64 `json:"compileMs"`
	// DurationMs leaves out the time between a stop and a resume.
	DurationMs float64 `json:"durationMs"`
	// Errors counts error turns by type, and Healing counts healed replies by step.
	Errors  map[string]int `json:"errors"`
	Healing map[string]int `json:"healing,omitempty"`
	model.Usage
	// Cost is absent if any model call had no prices.
	Cost *float64 `json:"cost,omitempty"`
}

// Tally adds up lines.
type Tally struct {
	totals   Totals
	cost     float64
	priced   bool
	unpriced bool
	elapsed  time.Duration
	last     time.Time
}

// NewTally starts from nothing.
func NewTally() *Tally {
	return &Tally{totals: Totals{Errors: map[string]int{}, Healing: map[string]int{}}}
}

// Add counts an event.
func (t *Tally) Add(at time.Time, event Event) {
	switch event := event.(type) {
	case SessionStarted, SessionResumed:
		t.last = at
	case Usage:
		t.totals.Usage = t.totals.Plus(event.Usage)
		if event.Cost == nil {
			t.unpriced = true
		} else {
			t.cost, t.priced = t.cost+*event.Cost, true
		}
	case Reply:
		for _, step := range event.Healing {
			t.totals.Healing[step]++
		}
	case CodeExecution:
		t.totals.CodeExecutions++
		t.totals.CompileMs += event.CompileMs + event.CompileWaitMs
	case TurnOutcome:
		t.totals.Turns++
		if event.ErrorType != "" {
			t.totals.Errors[event.ErrorType]++
		}
	}
	t.elapsed, t.last = t.elapsed+max(at.Sub(t.last), 0), at
}

// AsOf returns a copy of the totals, with the time since the last line counted.
func (t *Tally) AsOf(now time.Time) Totals {
	totals := t.totals
	totals.Errors, totals.Healing = maps.Clone(totals.Errors), maps.Clone(totals.Healing)
	totals.DurationMs = Milliseconds(t.elapsed + now.Sub(t.last))
	if t.priced && !t.unpriced {
		totals.Cost = new(t.cost)
	}
	return totals
}
