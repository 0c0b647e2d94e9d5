package typescript

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language"
)

func program(t *testing.T, name string) string {
	source, err := os.ReadFile(filepath.Join("testdata", name+".ts"))
	require.NoError(t, err)
	return string(source)
}

func newContext(t *testing.T) *language.Context {
	var workspace language.Workspace
	t.Cleanup(func() { assert.NoError(t, workspace.Close()) })
	return language.NewContext(t.Context(), &workspace)
}

func prepare(t *testing.T, source string) (language.Prepared, error) {
	return New().Prepare(newContext(t), language.Program{Source: source})
}

func failure(t *testing.T, err error) *language.Error {
	var failed *language.Error
	require.ErrorAs(t, err, &failed)
	return failed
}

func savedOnWindows(source string) string { return "\uFEFF" + strings.ReplaceAll(source, "\n", "\r\n") }

func TestAccepted(t *testing.T) {
	for _, source := range []string{program(t, "globals"), program(t, "no_import"), program(t, "later"), program(t, "node"), savedOnWindows(program(t, "globals")), ""} {
		prepared, err := prepare(t, source)
		require.NoError(t, err)
		assert.Contains(t, prepared.Source, mapMarker)
	}
}

func TestRejections(t *testing.T) {
	for name, want := range map[string]struct {
		line    uint32
		matches string
	}{
		"many_errors": {1, `(?s)'first'.*'eighth'.\n    8 \| eighth\(\);\n\[2 more errors left out\]$`},
		"sdk_misuse":  {3, `(?s)'limt' does not exist in type 'ReadOptions'.*'contents' does not exist on type 'FileRead'\.\n  Property .* 'ImageRead'\.\n    4 \| `},
		"node":        {1, `^program.ts\(1,16\): error TS\d+: Cannot find name 'node:vm'\.\n    1 \| import vm(?s:.*'watch'.*'createCipheriv'.*'brotliCompressSync'.*'memoryUsage'.*'Blob')`},
		"absent":      {1, `(?s)'gg:arguments'.*'gg-internal:host'.*'document'.*'fetch'.*'DurationFormat'.*'Temporal'.*'Atomics'`},
		"own_path":    {3, `'typeof import\("program"\)'`},
		"syntax":      {2, `error TS1109: Expression expected`},
		"implicit":    {1, `implicitly has an 'any' type`},
	} {
		t.Run(name, func(t *testing.T) {
			source := program(t, "rejected/"+name)
			_, err := prepare(t, source)
			rejected := failure(t, err)
			assert.Equal(t, language.Compile, rejected.Band)
			assert.Equal(t, want.line, rejected.Location.Line)
			assert.Regexp(t, want.matches, rejected.Message)
			assert.NotContains(t, rejected.Message, "Do you need to")

			_, err = prepare(t, savedOnWindows(source))
			assert.Equal(t, rejected, failure(t, err))
		})
	}
}

func TestOnlyAProgramThatMayUseNodeIsGivenItsDeclarations(t *testing.T) {
	for _, source := range []string{
		`import fs from 'fs'`, `await import("node:os")`, `import "path"`, `process.exit()`, `let b: Buffer`, "x instanceof URL\nf()",
		`(process as any).env`, "`${process.cwd()}`",
	} {
		assert.True(t, mayUseNode(source), source)
	}
	for _, source := range []string{program(t, "globals"), `import * as a from "lib:a"`, "// process the URL of each", "processAll()"} {
		assert.False(t, mayUseNode(source), source)
	}
}

func TestAProgramCannotReachOtherFiles(t *testing.T) {
	other := filepath.Join(t.TempDir(), "other.ts")
	require.NoError(t, os.WriteFile(other, []byte(program(t, "private")), 0o600))
	_, err := prepare(t, strings.ReplaceAll(program(t, "rejected/other_file"), "OTHER", strings.TrimSuffix(other, ".ts")))
	assert.ErrorContains(t, err, "Cannot find module")
	assert.NotContains(t, err.Error(), "swordfish")
}

func TestALongLineIsCut(t *testing.T) {
	_, err := prepare(t, strings.Repeat("x", 100_000))
	assert.Less(t, len(failure(t, err).Message), 1500)
}

func TestNestingIsBounded(t *testing.T) {
	nested := func(depth int) string { return "\n" + strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	_, err := prepare(t, nested(maxNesting)+";"+nested(maxNesting))
	assert.NoError(t, err)
	for _, quote := range [][2]string{{`"\"`, `"`}, {"'", "'"}, {"`\n", "`"}, {"//", ""}, {"/*\n", "*/"}} {
		assert.NoError(t, checkNesting(sourceFile{programFile, quote[0] + strings.Repeat("(", 2*maxNesting) + quote[1]}), quote)
	}
	_, err = prepare(t, nested(maxNesting+1))
	assert.Equal(t, language.Unsupported, failure(t, err).Band)
	assert.ErrorContains(t, err, "program.ts:2: brackets nest more than 100 deep")
}

// copyOfChecker is the real tsc, with declarations that a test has changed.
func copyOfChecker(t *testing.T, change func(string) string) checker {
	installed, err := locateChecker()
	require.NoError(t, err)
	declarations, err := os.ReadFile(filepath.Join(installed.dir, declarationsFile))
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.Symlink(filepath.Join(installed.dir, "tsc"), filepath.Join(dir, "tsc")))
	require.NoError(t, os.WriteFile(filepath.Join(dir, declarationsFile), []byte(change(string(declarations))), 0o600))
	return checker{dir}
}

func TestBrokenDeclarationsAreNotTheAuthorsFault(t *testing.T) {
	_, err := copyOfChecker(t, func(text string) string { return text + "}" }).emit(newContext(t), program(t, "no_import"))
	assert.Equal(t, language.Lowering, failure(t, err).Band)

	_, err = copyOfChecker(t, func(string) string { return "" }).emit(newContext(t), "")
	assert.Equal(t, language.Lowering, failure(t, err).Band)

	_, err = checker{t.TempDir()}.emit(newContext(t), "")
	assert.Equal(t, language.Toolchain, failure(t, err).Band)
}

// A turn skips this check, and a name that the declarations lack would silently be `any`.
func TestTheDeclarationsPassTheirOwnCheck(t *testing.T) {
	tsc, err := locateChecker()
	require.NoError(t, err)
	command, ctx := tsc.command(programFile, tsc.nodeDeclarations(true)...), newContext(t)
	command.Args = slices.DeleteFunc(command.Args, func(arg string) bool { return arg == "--skipLibCheck" })
	require.NoError(t, ctx.WriteFile(programFile, nil))
	out, err := ctx.Run(command)
	require.NoError(t, err)
	assert.Equal(t, language.Output{}, out)
}

// enginePlace is where the engine would say that some emitted text is.
func enginePlace(t *testing.T, emitted, text string) *language.Location {
	before, _, found := strings.Cut(emitted, text)
	require.True(t, found, text)
	return &language.Location{
		File: emittedFile, Line: uint32(strings.Count(before, "\n") + 1), Column: uint32(len(before) - strings.LastIndex(before, "\n")),
	}
}

func TestFaultsMoveToTheAuthorsLines(t *testing.T) {
	for _, source := range []string{program(t, "shifted"), savedOnWindows(program(t, "shifted"))} {
		prepared, err := prepare(t, source)
		require.NoError(t, err)
		helper := enginePlace(t, prepared.Source, `throw new TypeError("Function expected")`)
		inner, outer := enginePlace(t, prepared.Source, "area(shape)]"), enginePlace(t, prepared.Source, "label({")
		fault := &language.Fault{
			Message:  fmt.Sprintf("Error: no\n    at add (%s)\n    at label (%s)\n    at %s", helper, inner, outer),
			Location: helper,
		}
		prepared.Explain(fault)
		assert.Equal(t, "Error: no\n    at label (program.ts:10:29)\n    at program.ts:13:1", fault.Message)
		assert.Equal(t, &language.Location{File: programFile, Line: 10, Column: 29}, fault.Location)
	}
}

func TestAPlaceOutsideTheProgramIsLeftAlone(t *testing.T) {
	for _, source := range []string{program(t, "no_import"), ""} {
		prepared, err := prepare(t, source)
		require.NoError(t, err)
		fault := &language.Fault{Message: "Error: see program.js:0:0 and program.js:99999999999:1"}
		want := *fault
		prepared.Explain(fault)
		assert.Equal(t, want, *fault)
	}
}
