package python

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/fuzztest"
	"example.com/gg/internal/language"
)

func FuzzReach(f *testing.F) {
	fuzztest.Seed(f, []string{"import lib\nlib.table.f()\n", "from lib import (a)\n", "import os, lib; getattr(lib, k)", "\uFEFFimport lib as l # tables"})
	modules := []*language.BuiltModule{{Module: language.Module{Key: "table", Source: "x = 1"}}}
	f.Fuzz(func(t *testing.T, source string) {
		given := func(source string) bool {
			sent := guestModules(language.Program{Source: source, Modules: modules})
			require.Len(t, sent, 1)
			return sent[0].Name == "table"
		}
		if given(source) {
			require.True(t, strings.Contains(source, "lib") || strings.Contains(source, "table"))
		}
		require.True(t, given(source+"\nlib.table.f()"), "a module that is named")
		require.True(t, given(source+"\ngetattr(lib, key)"), "a key that is computed")
	})
}

func FuzzReport(f *testing.F) {
	fuzztest.Seed(f, []string{"SystemExit: 3\nTraceback", "SystemExit: -99999999999999999999\n", "ValueError: x"})
	f.Fuzz(func(t *testing.T, message string) {
		fault := language.Fault{Reported: true, Message: message}
		explain(&fault)
		require.True(t, strings.HasSuffix(message, fault.Message))
		require.Equal(t, fault.Kind == language.Exit, fault.Message != message)
	})
}
