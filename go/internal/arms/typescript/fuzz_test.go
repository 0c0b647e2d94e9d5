package typescript

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/fuzztest"
	"example.com/gg/internal/language"
)

func FuzzDiagnostics(f *testing.F) {
	fuzztest.Seed(f, []string{
		"program.ts(2,7): error TS2307: Cannot find module 'a'. Do you need to install type definitions?\n  More.\ngg.d.ts(1,1): error TS1: x\n",
		"error TS2318: Cannot find global type 'Object'.\n",
	}, "\uFEFFa\r\nb\u2028c")
	f.Fuzz(func(t *testing.T, output, source string) {
		if rejected := rejection(output, sourceFile{"program.ts", source}); rejected != nil {
			require.Contains(t, rejected.Message, "error TS")
			require.True(t, rejected.Location == nil || rejected.Band.Authored() && rejected.Location.File == "program.ts")
		}
	})
}

func FuzzNesting(f *testing.F) {
	fuzztest.Seed(f, []string{"f([{ a: `(${b}` }], '\\'(', \"[\") // (\n/* { */", strings.Repeat("[\n", maxNesting+2)})
	f.Fuzz(func(t *testing.T, source string) {
		if err := checkNesting(sourceFile{"program.ts", source}); err != nil {
			var rejected *language.Error
			require.ErrorAs(t, err, &rejected)
			require.True(t, strings.ContainsAny(strings.Split(source, "\n")[rejected.Location.Line-1], "([{"))
		}
		require.Error(t, checkNesting(sourceFile{"program.ts", strings.Repeat("(", maxNesting+1) + source}))
	})
}

func FuzzSourceMap(f *testing.F) {
	fuzztest.Seed(f, []string{
		`{"version":3,"sources":["program.ts"],"names":["f"],"mappings":"AAAA,IAAIA;AACA,EAAE,MAAM"}`,
		`{"version":3,"sections":[{"offset":{"line":0,"column":0},"map":{"version":3,"sources":["a"],"mappings":"AAAA;AACA,MAAM"}}]}`,
		`{"version":3,"mappings":"AAAA;AACA,MAAM"}`,
		`{"version":3,"sections":[{}]}`,
	}, "let é;\n  f();\n", "Error: x\n    at f (program.js:2:3)\n    at other.js:1:1")
	f.Fuzz(func(t *testing.T, sourceMap, code, message string) {
		fault := language.Fault{Message: message, Location: &language.Location{File: "program.js", Line: 2, Column: 3}}
		emitted := code + mapMarker + base64.StdEncoding.EncodeToString([]byte(sourceMap))
		explain(&fault, map[string]emission{"program.js": {"program.ts", emitted}})
		require.True(t, fault.Location == nil || fault.Location.File != "program.js")
		if !strings.Contains(message, ".js:") {
			require.Equal(t, message, fault.Message)
		}
	})
}
