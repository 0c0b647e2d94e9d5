package javascript

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/fuzztest"
	"example.com/gg/internal/language"
)

func FuzzSource(f *testing.F) {
	fuzztest.Seed(f, []string{"import * as t from \"lib:table\";\r\nf();", "\uFEFFawait import('lib:' + key)", "import ( \"gg\" )\n"}, uint32(2))
	modules := []*language.BuiltModule{{Module: language.Module{Key: "table"}}}
	f.Fuzz(func(t *testing.T, source string, line uint32) {
		reaches := func(source string) bool {
			return len(Reachable(language.Program{Source: source, Modules: modules})) == 1
		}
		if reaches(source) {
			require.True(t, strings.Contains(source, "import") || strings.Contains(source, "lib:table"))
		}
		require.True(t, reaches(source+"\nimport 'lib:table'"), "a module that is named")
		require.True(t, reaches(source+"\nimport(key)"), "a key that is computed")

		rejected := engineError{Name: "SyntaxError", Line: line}.rejection(language.Module{Key: "a", Extension: ".js", Source: source})
		require.Equal(t, line >= 1 && int(line) <= strings.Count(source, "\n")+1, rejected.Location != nil)
	})
}
