package tests

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sandbox"
)

// agent loads and imports the files of testdata/modules, saved in one way.
type agent struct {
	*testing.T
	box    *sandbox.Sandbox
	save   func(string) string
	loaded []*language.BuiltModule
}

// onArm runs a test with files as they are, and as Windows saves them.
func onArm(t *testing.T, id string, test func(*agent)) {
	for name, save := range map[string]func(string) string{
		"clean":   func(text string) string { return text },
		"windows": func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
	} {
		t.Run(id+"/"+name, func(t *testing.T) {
			arm, err := registry.Lookup(id)
			require.NoError(t, err)
			box, err := sandbox.New(sandbox.Options{
				Language: arm, Workspace: t.TempDir(), Grants: operation.Grants{Capabilities: []operation.Capability{operation.Tools}},
			})
			require.NoError(t, err)
			defer func() { assert.NoError(t, box.Close()) }()
			test(&agent{T: t, box: box, save: save})
		})
	}
}

func onBothArms(t *testing.T, test func(*agent)) {
	onArm(t, "javascript", test)
	onArm(t, "typescript", test)
}

func (a *agent) source(file string) string { return a.save(read(a.T, "testdata/modules/"+file)) }

func (a *agent) try(key, extension, source string) *sandbox.Failure {
	built, failure, err := a.box.PrepareModule(a.Context(), language.Module{Key: key, Extension: extension, Source: source})
	require.NoError(a, err)
	if failure == nil {
		a.loaded = append(a.loaded, built)
	}
	return failure
}

func (a *agent) load(key, file string) []language.Export {
	require.Nil(a, a.try(key, filepath.Ext(file), a.source(file)))
	return a.loaded[len(a.loaded)-1].Exports
}

func (a *agent) run(file string) *sandbox.Outcome {
	outcome, err := a.box.RunJob(a.Context(), sandbox.Job{Source: a.source(file), Modules: a.loaded})
	require.NoError(a, err)
	return outcome
}

func (a *agent) fails(file string) *sandbox.Failure {
	failure := a.run(file).Failure
	require.NotNil(a, failure)
	return failure
}

func function(name, declaration, comment, parameters, returns string) language.Export {
	return language.Export{
		Name: name, Kind: language.ExportFunction, Declaration: declaration, Comment: comment,
		ParameterTypes: strings.Fields(parameters), ReturnTypes: strings.Fields(returns),
	}
}

func other(name string, kind language.ExportKind, declaration, comment string) language.Export {
	export := function(name, declaration, comment, "", "")
	export.Kind = kind
	return export
}

const splitComment = "Splits a line.\n\n@param {string} line\n@param {{ into: Row }} [options]\n@returns {Row[]}"

func TestExportsOfJavaScript(t *testing.T) {
	onArm(t, "javascript", func(a *agent) {
		assert.Equal(a, []language.Export{
			other("Row", language.ExportType, "class Row {\n  cells = [\"a\"];\n  width(pad = 0);\n}", "A row of cells."),
			function("split", "function split(line, options)", splitComment, "string Row", "Row"),
			function("read", "const read = (path) => …", "Reads a file.", "", ""),
			function("wait", "async function wait(ms = 1)", "Waits.", "", ""),
			other("low", language.ExportValue, "const low", ""),
			other("high", language.ExportValue, "const high", ""),
			other("limit", language.ExportValue, "const limit = 3", ""),
			function("loose", "function loose(value)", "", "", ""),
			function("default", "export default function (count = 2)", "", "", ""),
		}, a.load("shapes", "shapes.js"))
	})
}

func TestExportsOfTypeScript(t *testing.T) {
	onArm(t, "typescript", func(a *agent) {
		assert.Equal(a, []language.Export{
			other("Side", language.ExportType, "enum Side {\n    Left = 0\n}", ""),
			other("Row", language.ExportType, "class Row {\n  width(pad?: number): number;\n}", "A row of cells."),
			function("split", "function split(line: string): Row[]\nfunction split(line: Hidden, side: Side): Row[]",
				"Splits a line.\n\nSplits by size.", "string Hidden Side", "Row"),
			function("read", "const read: (path: string) => gg.files.FileRead", "Reads a file.", "string", "gg.files.FileRead"),
			function("wait", "function wait(ms?: number): Promise<number>", "Waits.", "number", "Promise number"),
			other("limit", language.ExportValue, "const limit = 3", ""),
			function("default", "export default function (count?: number): number", "", "number", "number"),
		}, a.load("shapes", "shapes.ts"))
		assert.Contains(a, a.load("plain", "shapes.js"),
			function("split", "function split(line: string, options?: { into: Row; }): Row[]", splitComment, "string Row", "Row"))
	})
}

func TestOnlyTheImportedModuleRuns(t *testing.T) {
	onBothArms(t, func(a *agent) {
		a.load("shapes", "shapes.js")
		a.load("shapes2", "shapes.js")
		assert.Equal(a, []string{"shapes ran", "2 1 3 2"}, a.run("use.js").Logs)
		assert.Equal(a, []string{"shapes ran", "3"}, a.run("computed.js").Logs)
	})
}

func TestAModuleThatIsNotNamedIsNotSentToTheGuest(t *testing.T) {
	onBothArms(t, func(a *agent) {
		a.load("shapes", "shapes.js")
		a.load("shape", "shapes.js")
		var prepared *language.Prepared
		_, err := a.box.RunJob(a.Context(), sandbox.Job{Source: a.source("use.js"), Modules: a.loaded, Prepared: &prepared})
		require.NoError(a, err)
		require.Len(a, prepared.Modules, 2)
		assert.Equal(a, "shapes", prepared.Modules[0].Name)
		assert.Equal(a, "gg-zone", prepared.Modules[1].Name)
	})
}

func TestAnImportIsCheckedAgainstTheModulesTypes(t *testing.T) {
	for _, file := range []string{"shapes.ts", "shapes.js"} {
		onArm(t, "typescript", func(a *agent) {
			a.load("shapes", file)
			assert.Contains(a, a.run("use.js").Logs, map[string]string{"shapes.ts": "1 1 3 2", "shapes.js": "2 1 3 2"}[file])
			failure := a.fails("../rejected/mistyped.ts")
			assert.Equal(a, sandbox.TranspileCompile, failure.Type)
			assert.Regexp(a, `(?s)\(3,14\).*'number' is not assignable to parameter of type 'string'.*\(4,14\).*\(5,27\).*'Hidden'`, failure.Text)
		})
	}
}

func TestAFaultInJavaScriptKeepsItsLine(t *testing.T) {
	onBothArms(t, func(a *agent) {
		a.load("shapes", "shapes.js")
		failure := a.fails("loose.js")
		assert.Regexp(a, `at loose \(shapes\.js:44:\d+\)\n +at .*program\.[jt]s:3:1\)$`, failure.Text)
		assert.Regexp(a, `^shapes\.js:44:`, failure.Location.String())
	})
}

func TestAnUnknownKeyNamesTheLoadedOnes(t *testing.T) {
	onBothArms(t, func(a *agent) {
		assert.Regexp(a, `(?s)'lib:shape'.*\nNo code module is loaded\.$`, a.fails("../rejected/unknown.js").Text)
		a.load("shapes", "shapes.js")
		a.load("more", "shapes.js")
		assert.Regexp(a, `(?s)'lib:shape'.*\nThe loaded code modules are "lib:shapes", "lib:more"\.$`, a.fails("../rejected/unknown.js").Text)
	})
}

func TestBadJavaScriptIsRefusedAtItsLine(t *testing.T) {
	onBothArms(t, func(a *agent) {
		a.load("shapes", "shapes.js")
		for _, name := range []string{"syntax", "regexp", "twice", "dependent"} {
			failure := a.try("bad", ".js", a.source("../rejected/"+name+".js"))
			require.NotNil(a, failure, name)
			require.NotNil(a, failure.Location, failure.Text)
			assert.Regexp(a, `^bad\.js:2:`, failure.Location.String(), failure.Text)
			assert.Contains(a, failure.Text, "    2 | export ")
			assert.Equal(a, name == "dependent", strings.Contains(failure.Text, "A code module can import only"), failure.Text)
		}
	})
}

func TestAnEmptyModuleLoadsAndADeepOneIsRefused(t *testing.T) {
	onBothArms(t, func(a *agent) {
		require.Nil(a, a.try("empty", ".js", a.save("")))
		assert.Empty(a, a.loaded[0].Exports)
		for _, depth := range []int{900, 100_000} {
			failure := a.try("deep", ".js", strings.Repeat("[", depth)+strings.Repeat("]", depth))
			require.NotNil(a, failure, depth)
			assert.Contains(a, failure.Text, "deep.js")
		}
	})
}
