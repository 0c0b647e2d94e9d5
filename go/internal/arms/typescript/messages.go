package typescript

import (
	"fmt"

	"github.com/dustin/go-humanize/english"

	"example.com/gg/internal/language"
)

func noLongerBuilds(file, diagnostics string) string {
	return fmt.Sprintf("the module %s no longer builds:\n%s", file, diagnostics)
}

func tooDeep(place language.Location) string {
	return fmt.Sprintf("%s: brackets nest more than %d deep. Close them, or build the value in steps.", place, maxNesting)
}

func leftOut(errors int) string {
	return fmt.Sprintf("[%s left out]", english.Plural(errors, "more error", ""))
}
