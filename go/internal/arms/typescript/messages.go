package typescript

import (
	"fmt"

	"github.com/dustin/go-humanize/english"

	"example.com/gg/internal/language"
)

func sourceLine(line uint32, text string) string { return fmt.Sprintf("%5d | %s", line, text) }

func tooDeep(place language.Location) string {
	return fmt.Sprintf("%s: brackets nest more than %d deep. Close them, or build the value in steps.", place, maxNesting)
}

func leftOut(errors int) string {
	return fmt.Sprintf("[%s left out]", english.Plural(errors, "more error", ""))
}
