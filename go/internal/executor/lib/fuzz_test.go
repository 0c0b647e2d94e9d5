package lib

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/fuzztest"
)

func FuzzPage(f *testing.F) {
	fuzztest.Seed(f, []string{
		"---\nname: csv tools\ndescription: Reads CSV.\n---\n\n# Use\nText.\n",
		"\n--- \nName: &n \"résumé\"\ndescription: *n\nextra: [1, {a: b}]\n---\n",
		"---\nname: !!str a\ndescription: >\n  two\n  lines\nname: ~\n---\nbody",
		"---\nname: a\ndescription: Use when: it's\n  asked\ndisable-model-invocation: no\n---\n",
		"---\n\r\rs\ne: \n---",
	})
	f.Fuzz(func(t *testing.T, text string) {
		p := parsePage(text)
		for _, found := range p.problems {
			require.NotEmpty(t, found.text)
			require.True(t, found.line >= 1 && found.line <= strings.Count(text, "\n")+1, "no such line: %v", found)
		}
		if len(p.problems) > 0 {
			return
		}
		for field, most := range map[string]int{p.description: maxDescription, p.name: maxName} {
			require.NotEmpty(t, field)
			require.NotContains(t, field, "\n")
			require.LessOrEqual(t, utf8.RuneCountInString(field), most)
		}
		require.Contains(t, text, p.body)
	})
}
