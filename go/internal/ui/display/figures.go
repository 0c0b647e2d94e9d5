package display

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"example.com/gg/internal/model"
)

// Count is a number of something.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(int64(n)) + " " + noun
}

// Duration writes milliseconds in a unit that suits them.
func Duration(ms float64) string {
	switch {
	case ms < 10:
		return fmt.Sprintf("%.1f ms", ms)
	case ms < 1000:
		return fmt.Sprintf("%.0f ms", ms)
	case ms < 60_000:
		return fmt.Sprintf("%.1f s", ms/1000)
	}
	return (time.Duration(ms) * time.Millisecond).Round(time.Second).String()
}

// Tokens says what went in and what came out.
func Tokens(usage model.Usage) string {
	cached := ""
	if usage.CacheRead > 0 {
		cached = " (" + humanize.Comma(usage.CacheRead) + " cached)"
	}
	return humanize.Comma(usage.Prompt()) + " tokens in" + cached + ", " + humanize.Comma(usage.Output) + " out"
}

// Cost has no sign, since prices may be in any currency.
func Cost(amount *float64) string {
	if amount == nil {
		return "cost unknown"
	}
	return fmt.Sprintf("cost %.4f", *amount)
}
