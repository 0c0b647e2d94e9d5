package textfile

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/fuzztest"
)

func FuzzReadFrom(f *testing.F) {
	fuzztest.Seed(f, []string{"plain é\r\n", "\uFEFFmarked\n", "\xff\xfea\x00\n\x00", "\xfe\xff\x00a", "a\n\xe9", "\uFEFFmar\xa7"})
	f.Fuzz(func(t *testing.T, data string) {
		const limit = 256
		text, err := ReadFrom(strings.NewReader(data), "the.txt", limit)
		if len(data) <= limit && utf8.ValidString(data) && !strings.Contains(data, "\x00") {
			require.NoError(t, err)
			require.Equal(t, strings.TrimPrefix(data, "\uFEFF"), text)
		}
		if err != nil {
			require.ErrorContains(t, err, "the.txt")
			return
		}
		require.True(t, utf8.ValidString(text), "%q", text)
		require.NotContains(t, text, "\x00")
		if rest, marked := strings.CutPrefix(data, "\uFEFF"); marked {
			require.Equal(t, rest, text, "a byte order mark changes nothing else")
		}
	})
}
