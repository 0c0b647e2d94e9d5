package ignore

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/fuzztest"
)

func FuzzRules(f *testing.F) {
	fuzztest.Seed(f, []string{"*.log\n!keep.log\n", "/src/**/b[a-z]?.log\n# note\n", "**/\nsrc/\n", "[[:alpha:]]*\\ \n{a,b}\n\\#\n[!a]*"}, "src/a/bar.log", false)
	f.Fuzz(func(t *testing.T, text, path string, isDir bool) {
		var none *Rules
		rules := none.With(".", text)
		excluded := rules.Excludes(path, isDir)
		require.Equal(t, excluded, none.With("d", text).Excludes("d/"+path, isDir), "the same file one folder down")
		require.False(t, none.With("d", text).Excludes("e/"+path, isDir), "outside the file's folder")
		require.False(t, rules.With(".", "!*").Excludes(path, isDir), "after a last rule that keeps everything")
		if !strings.ContainsAny(text, "\r\uFEFF") {
			windows := none.With(".", "\uFEFF"+strings.ReplaceAll(text, "\n", "\r\n"))
			require.Equal(t, excluded, windows.Excludes(path, isDir), "with CRLF and a byte order mark")
		}
	})
}
