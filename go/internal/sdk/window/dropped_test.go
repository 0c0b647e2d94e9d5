package window

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/gg/internal/model"
)

func TestLeastTokens(t *testing.T) {
	for text, want := range map[string]int{"": 0, " \n\t": 0, "it's a café": 4, "a.b(c, 12)": 6, "aaaaaaaa========": 2, "日本語の文": 1} {
		assert.Equal(t, want, leastTokens(text), text)
	}
}

func TestWhichCountsShowADrop(t *testing.T) {
	words := model.Message{Text: strings.Repeat("word ", 1000)}
	for name, c := range map[string]struct {
		counts  []int64
		dropped bool
	}{
		"each is whole":        {[]int64{4000, 5000, 6100}, false},
		"backends differ":      {[]int64{9000, 9500, 10500}, false},
		"none is given":        {[]int64{0, 0, 0}, false},
		"a placeholder":        {[]int64{9000, 9000, 9000}, false},
		"a low placeholder":    {[]int64{2500, 2500, 2500}, false},
		"far too few":          {[]int64{2100, 2100, 2100, 2100}, true},
		"the window is full":   {[]int64{8192, 8192, 8192}, true},
		"old messages go":      {[]int64{7900, 8100, 7700}, true},
		"too few from the off": {[]int64{2048}, true},
	} {
		w, dropped := watch{system: 2000}, false
		for _, count := range c.counts {
			w.added(words)
			_, dropped = w.Dropped(count)
		}
		assert.Equal(t, c.dropped, dropped, name)
	}
}

func TestAnEditIsNoDrop(t *testing.T) {
	w, view := watch{system: 2000}, model.Message{Text: "=========="}
	w.added(view)
	w.Dropped(30_000)
	w.removed(view)
	_, dropped := w.Dropped(3000)
	assert.False(t, dropped)
}
