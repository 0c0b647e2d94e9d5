package present

import (
	"fmt"
	"strings"

	"example.com/gg/gg"
	"example.com/gg/internal/executor/prompt"
	"example.com/gg/internal/registry"
)

const (
	printedHeading = "Printed"
	noticeHeading  = "Notice"
	summaryHeading = "Summary"
	gaveUpHeading  = "Gave up"
	nothingPinned  = "Nothing is left."
	tooManyImages  = "This image is not shown, because the result has as many as it can hold. Open it in another program."
)

func nothingShown(result *gg.Result) string {
	if arm, err := registry.Lookup(result.Language); err == nil && strings.TrimSpace(strings.Join(result.Logs, "")) != "" {
		return prompt.NothingShown(arm, true)
	}
	return "The program ran without error. It printed nothing and opened no view."
}

func errorHeading(errorType string) string { return "Error: " + errorType }

func sectionsLeftOut(n int) string { return fmt.Sprintf("[sections left out for lack of room: %d]", n) }
