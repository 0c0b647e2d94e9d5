package typescript

import (
	"fmt"

	"example.com/gg/internal/language"
)

func tooDeep(place language.Location) string {
	return fmt.Sprintf("%s: brackets nest more than %d deep. Close them, or build the value in steps.", place, maxNesting)
}
