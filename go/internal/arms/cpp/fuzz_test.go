package cpp

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/fuzztest"
	"example.com/gg/internal/language"
)

func FuzzDiagnostics(f *testing.F) {
	fuzztest.Seed(f, []string{
		"In file included from " + programFile + ":1:\ngg/files.hpp:3:4: error: no\n    3 | x\n      | ^\n" +
			programFile + ":9:2: note: here\na.hpp:1:10: fatal error: 'b.h' file not found\n2 errors generated.\n",
		"wasm-ld: error: " + objectFile + ": undefined symbol: f()\nwasm-ld: error: l.a(/x/y.o): undefined symbol: g\n",
	})
	f.Fuzz(func(t *testing.T, output string) {
		if rejected := compilerRejection(output); rejected != nil {
			require.NotEmpty(t, rejected.Message)
			require.True(t, rejected.Location == nil || isOwnFile(rejected.Location.File))
			for line := range strings.SplitSeq(strings.TrimSpace(output), "\n") {
				if m := diagnosticLine.FindStringSubmatch(line); m != nil && len(line) <= maxLine && isAuthored(m[1]) && !includedLine.MatchString(line) {
					require.Contains(t, rejected.Message, line, "the author's diagnostics are all kept")
				}
			}
		}
		if rejected := linkerRejection(output); rejected != nil {
			require.NotEmpty(t, rejected.Message)
		}
		for _, name := range (arm{}).UnresolvedImports(output) {
			require.Contains(t, output, name)
		}
	})
}

func FuzzReport(f *testing.F) {
	var examples []string
	for _, event := range slices.Sorted(maps.Keys(eventWords)) {
		examples = append(examples, event+"\nNSt3__212system_errorE\nthread constructor failed%0A%ff", event+"\nN1a1bIJiPKcEEE\n")
	}
	fuzztest.Seed(f, examples)
	f.Fuzz(func(t *testing.T, message string) {
		if !utf8.ValidString(message) {
			return // It crossed the membrane as a string.
		}
		fault := language.Fault{Reported: true, Message: message}
		explain(&fault, nil)
		require.True(t, utf8.ValidString(fault.Message), "%q", fault.Message)
		require.Nil(t, fault.Location)
	})
}

func FuzzSource(f *testing.F) {
	fuzztest.Seed(f, append(fuzztest.Files(f, "testdata/modules/*.hpp"),
		"#if A /* a\n*/\n#define B \\\n 1'0\n#include <c> // d\n#endif\nauto s = R\"x(\")x\"; char c = '\\'';\nnamespace std { }; namespace lib::key { int main(); }"))
	f.Fuzz(func(t *testing.T, source string) {
		code, _ := mask(source)
		require.Len(t, code, len(source))
		for i := range len(source) {
			if code[i] != source[i] && (code[i] != ' ' || source[i] == '\n') {
				t.Fatalf("masking changed byte %d to %q", i, code[i])
			}
		}
		_, body := hoistIncludes(source, "key.hpp")
		require.Equal(t, strings.Count(source, "\n"), strings.Count(liftOut(body, "key", "{{"), "\n"), "lines keep their numbers")
	})
}

func FuzzExports(f *testing.F) {
	const unit = "/// Adds.\nint add(Row a) { return 1; } struct S { S() : x(1) {} }; int v = 2;"
	fuzztest.Seed(f, []string{`{"kind":"NamespaceDecl","name":"key","inner":[
{"id":"1","kind":"FunctionDecl","name":"add","range":{"begin":{"offset":10},"end":{"offset":37,"tokLen":1}},"type":{"qualType":"int (Row)"},"inner":[
{"kind":"ParmVarDecl","type":{"qualType":"Row"}},{"kind":"CompoundStmt","range":{"begin":{"offset":25},"end":{"offset":37,"tokLen":1}}},
{"kind":"FullComment","range":{"begin":{"offset":3},"end":{"offset":8}}}]},
{"id":"2","kind":"CXXRecordDecl","name":"S","range":{"begin":{"offset":39},"end":{"offset":64,"tokLen":1}},"inner":[
{"kind":"CXXConstructorDecl","loc":{"offset":50},"inner":[{"kind":"CompoundStmt","range":{"begin":{"offset":61},"end":{"offset":62,"tokLen":1}}}]}]},
{"id":"3","kind":"VarDecl","name":"v","range":{"begin":{"expansionLoc":{"offset":67}},"end":{"offset":75,"tokLen":1}}}]}`}, unit)
	f.Fuzz(func(t *testing.T, printed, unit string) {
		namespace, err := (&dump{text: []byte(printed)}).namespace("key")
		if err != nil {
			return
		}
		seen := map[string]bool{"": true, "main": true}
		for _, export := range readExports(unitText(unit), namespace) {
			require.False(t, seen[export.Name], export.Name)
			require.NotEmpty(t, export.Kind)
			seen[export.Name] = true
		}
	})
}
