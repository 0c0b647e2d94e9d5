package agent

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize/english"

	"example.com/gg/internal/record"
)

// ceiling returns how the agent ends if it may not take another turn.
func (a *agent) ceiling() *result {
	p, limits := a.progress, a.run.config.Limits
	reached := func(status record.Status, limit, format string, args ...any) *result {
		message := fmt.Sprintf(format, args...) + " (" + limit + ")"
		a.emit(record.LimitExceeded{Limit: limit, Message: message})
		return &result{Status: status, Error: message, RunWide: limit == "maxCost" || limit == "maxRuntimeSecs"}
	}
	errors := 0
	for _, failed := range p.Recent {
		if failed {
			errors++
		}
	}
	window, cost := a.profile.Settings.ErrorRateWindow, a.run.record.Totals().Cost
	switch {
	case p.ConsecutiveErrors >= a.profile.Settings.MaxConsecutiveErrors:
		return reached(record.OverLimit, "maxConsecutiveErrors", "%s in a row failed", turns(p.ConsecutiveErrors))
	case window > 0 && len(p.Recent) == window && float64(errors)/float64(window) > a.profile.Settings.MaxErrorRate:
		return reached(record.OverLimit, "maxErrorRate", "%d of the last %s failed", errors, turns(window))
	case limits.MaxCost > 0 && cost != nil && *cost >= limits.MaxCost:
		return reached(record.OverLimit, "maxCost", "the run has cost %.4g, and may cost %g", *cost, limits.MaxCost)
	case !a.run.deadline.IsZero() && time.Now().After(a.run.deadline):
		return reached(record.TimedOut, "maxRuntimeSecs", "the run has had its %s", limits.MaxRuntimeSecs.Duration())
	case p.Turns-p.Inherited >= a.profile.Settings.MaxTurns:
		return reached(record.Exhausted, "maxTurns", "the agent has had its %s", turns(a.profile.Settings.MaxTurns))
	}
	return nil
}

func turns(n int) string { return english.Plural(n, "turn", "") }
