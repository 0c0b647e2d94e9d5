package typescript

import (
	"fmt"

	"github.com/dustin/go-humanize/english"
)

func sourceLine(line uint32, text string) string { return fmt.Sprintf("%5d | %s", line, text) }

func leftOut(errors int) string {
	return fmt.Sprintf("[%s left out]", english.Plural(errors, "more error", ""))
}
