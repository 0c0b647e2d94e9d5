package present

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/gg/gg"
)

func shown(result *gg.Result, budget int) string {
	text, _ := Result(result, budget)
	return text
}

func TestAResultKeepsToItsBudgetAndItsErrorStaysWhole(t *testing.T) {
	text := rapid.Custom(func(t *rapid.T) string {
		piece := rapid.SampledFrom([]string{"a", "é", "天気\n", "\xff.", "\n", "a line\r\n"}).Draw(t, "piece")
		return strings.Repeat(piece, rapid.IntRange(0, 5000).Draw(t, "times"))
	})
	rapid.Check(t, func(t *rapid.T) {
		budget := rapid.IntRange(MinBudget, 40000).Draw(t, "budget")
		result := &gg.Result{OK: rapid.Bool().Draw(t, "ok"), Logs: rapid.SliceOfN(text, 0, 2).Draw(t, "logs")}
		if !result.OK {
			result.Error = strings.Repeat("wrong\n", rapid.IntRange(1, 3000).Draw(t, "lines"))
		}
		for i, body := range rapid.SliceOfN(text, 0, 40).Draw(t, "views") {
			result.Views = append(result.Views, gg.View{Heading: fmt.Sprint("View: ", i), Body: body})
		}
		got := shown(result, budget)
		require.True(t, utf8.ValidString(got))
		require.True(t, strings.Contains(got, result.Error))
		require.LessOrEqual(t, len(got), max(budget, len(result.Error)+2*markerRoom))
	})
}

func TestALongViewDoesNotCrowdOutAShortOne(t *testing.T) {
	long := "first\n" + strings.Repeat("filler\n", 9000) + "last"
	got := shown(&gg.Result{OK: true, Views: []gg.View{{Heading: "View: long", Body: long}, {Heading: "View: short", Body: "12"}}}, 4096)
	assert.Regexp(t, `(?s)^View: long\n----\nfirst\n.*\[\d+ bytes left out\].*\nlast\n\nView: short\n----\n12$`, got)
	assert.Greater(t, len(got), 3900)
}

func TestViewsWithNoRoomAreCounted(t *testing.T) {
	result := &gg.Result{OK: true, Printed: "done"}
	for range 1000 {
		result.Views = append(result.Views, gg.View{Heading: "View: v", Body: "body"})
	}
	got := shown(result, MinBudget)
	assert.True(t, strings.HasPrefix(got, "Printed\n----\ndone\n"))
	assert.True(t, strings.HasSuffix(got, sectionsLeftOut(1000-strings.Count(got, "View: v"))))
}

func TestImagesPastTheLimitAreNamedButNotSent(t *testing.T) {
	result := &gg.Result{OK: true}
	for range maxImages + 2 {
		result.Views = append(result.Views, gg.View{Heading: "File: a.png", Image: &gg.Image{MediaType: "image/png", Data: []byte{1}}})
	}
	_, images := Result(result, DefaultBudget)
	assert.Len(t, images, maxImages)
	assert.Equal(t, 2, strings.Count(shown(result, DefaultBudget), tooManyImages))
}
