package wasm

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/fuzztest"
	"example.com/gg/internal/operation/wire"
)

// FuzzValues sends a value into a guest, out to the host, in again and out again.
func FuzzValues(f *testing.F) {
	fuzztest.Seed(f, []string{"", "plain", "é\x00😀\uFEFF", "\xed\xa0\x80\xff"}, uint64(1<<63+7), math.Inf(-1), []byte{0, 1, 2})
	probe() // compiled outside the fuzzer's limit on one input's time
	f.Fuzz(func(t *testing.T, text string, n uint64, ratio float64, cases []byte) {
		build := func(text string) sample {
			s := sample{Text: text, Flag: n&1 == 1, Signed: int32(n >> 32), FavouriteColour: []colour{"red", "deep-blue"}[n>>1&1], Shapes: []shape{}}
			if n&4 != 0 {
				s.Maybe = new(uint32(n))
			}
			for _, c := range cases[:min(len(cases), 32)] {
				s.Shapes = append(s.Shapes, []shape{{None: &wire.Unit{}}, {Named: &text}, {Sized: &n}}[c%3])
			}
			return s
		}
		sent := build(text)
		sent.Ratio = ratio
		var back *sample
		require.NoError(t, run(t.Context(), Call{Export: "round-trip", Args: []any{sent}, Result: &back, Host: &host{echo: identity}, Memory: 256 << 20}))
		require.NotNil(t, back)
		require.True(t, math.Float64bits(back.Ratio) == math.Float64bits(ratio) || math.IsNaN(ratio) && math.IsNaN(back.Ratio))
		back.Ratio = 0
		require.Equal(t, build(strings.ToValidUTF8(text, "\uFFFD")), *back)
	})
}
