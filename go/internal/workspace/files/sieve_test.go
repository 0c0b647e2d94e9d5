package files

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheSieveLosesNoMatch(t *testing.T) {
	random, dir := rand.New(rand.NewPCG(1, 1)), t.TempDir()
	some := func(count int, parts ...string) (text string) {
		for range 1 + random.IntN(count) {
			text += parts[random.IntN(len(parts))]
		}
		return text
	}
	texts := map[string]string{"across": strings.Repeat("-\n", sievePiece/2-1) + "abab"}
	for i := range 3 * sieveBatch {
		texts["f"+strings.Repeat("x", i)] = some(6, "a", "b", "A", "k", "\u212a", "s", "ſ", "é", "É", "\xff", "@", "`")
	}
	for name, text := range texts {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	f, err := Open(dir, Options{})
	require.NoError(t, err)
	defer f.Close()
	queries := []string{"abab"}
	for range 150 {
		queries = append(queries, some(1, "", "(?i)")+some(4, "a", "b", "ab?", "k", "S", "é", `\x{fffd}`, "(a|bk)", "(?i:ab|k)", "b{0,2}", "a+", "a|@", "."))
	}
	for _, query := range queries {
		var want, got []string
		for name, text := range texts {
			if regexp.MustCompile(query).MatchString(text[max(len(text)-100, 0):]) {
				want = append(want, name)
			}
		}
		if regexp.MustCompile(query).MatchString("-") {
			continue
		}
		matches, err := f.Search(t.Context(), query, nil, nil)
		require.NoError(t, err)
		for _, match := range matches {
			got = append(got, match.Path)
		}
		assert.ElementsMatch(t, want, got, query)
		assert.IsIncreasing(t, got)
	}
}
