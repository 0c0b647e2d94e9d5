package excerpt_test

import (
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/gg/internal/text/excerpt"
)

var text = rapid.StringOf(rapid.SampledFrom([]rune("a\né€😀")))

// writeInPieces cuts s anywhere, also inside a character.
func writeInPieces(t *rapid.T, w io.Writer, s string) {
	for s != "" {
		n := rapid.IntRange(1, len(s)).Draw(t, "piece")
		written, err := io.WriteString(w, s[:n])
		require.NoError(t, err)
		require.Equal(t, n, written)
		s = s[n:]
	}
}

func TestValid(t *testing.T) { assert.Equal(t, "é\uFFFDa", excerpt.Valid("é\xff\xfea")) }

func TestHeadAndTailKeepAllTheWholeCharactersThatFit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, n := text.Draw(t, "s"), rapid.IntRange(0, 20).Draw(t, "n")
		head, tail := []rune(s), []rune(s)
		for len(string(head)) > n {
			head = head[:len(head)-1]
		}
		for len(string(tail)) > n {
			tail = tail[1:]
		}
		require.Equal(t, string(head), excerpt.Head(s, n))
		require.Equal(t, string(tail), excerpt.Tail(s, n))
	})
}

func TestMiddle(t *testing.T) {
	assert.Equal(t, "12345678", excerpt.Middle("12345678", 4))
	assert.Equal(t, "1234\n[1 bytes left out]\n6789", excerpt.Middle("123456789", 4))
	assert.Equal(t, "one\n[15 bytes left out]\nend\n", excerpt.Middle("one\ntwo\nthree\nfour\nend\n", 6))
	assert.Equal(t, "€\n[6 bytes left out]\n€", excerpt.Middle("€€€€", 5))
	assert.Equal(t, "\n[1 bytes left out]\n", excerpt.Middle("a", 0))
}

func TestWritersIgnoreHowTextIsSplit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, n := strings.Repeat(text.Draw(t, "s"), 3), rapid.IntRange(0, 20).Draw(t, "n")
		ends, last := excerpt.NewEnds(n), excerpt.NewLast(n)
		writeInPieces(t, io.MultiWriter(ends, last), s)
		require.Equal(t, excerpt.Middle(s, n), ends.String())
		require.NotContains(t, ends.String(), "\uFFFD")
		tail, cut := last.Text()
		require.Equal(t, excerpt.Tail(s, n), tail)
		require.Equal(t, len(s) > n, cut)
	})
}

func TestLastBoundsAnyBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 10).Draw(t, "n")
		last := excerpt.NewLast(n)
		writeInPieces(t, last, string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes")))
		tail, _ := last.Text()
		require.True(t, utf8.ValidString(tail))
		require.LessOrEqual(t, len(tail), n)
	})
}

func TestLine(t *testing.T) {
	assert.Equal(t, "ééé", excerpt.Line("ééé", 3))
	assert.Equal(t, "éé [1 more character]", excerpt.Line("ééé", 2))
	assert.Equal(t, "é [99 more characters]", excerpt.LineOf("ééé", 100, 1))
}
