package cpp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language"
	"example.com/gg/internal/sandbox"
)

// agent is a workspace and the modules built in it.
type agent struct {
	*testing.T
	workspace language.Workspace
	modules   []*language.BuiltModule
	// stages are those of the last preparation.
	stages []string
}

func newAgent(t *testing.T) *agent {
	t.Parallel()
	a := &agent{T: t}
	t.Cleanup(func() { assert.NoError(t, a.workspace.Close()) })
	return a
}

func (a *agent) context() *language.Context {
	ctx := language.NewContext(a.Context(), &a.workspace)
	a.stages, ctx.Observe = nil, func(stage string, _ time.Duration) { a.stages = append(a.stages, stage) }
	return ctx
}

func (a *agent) header(name string) string {
	source, err := os.ReadFile(filepath.Join("testdata", "modules", name+".hpp"))
	require.NoError(a, err)
	return string(source)
}

func (a *agent) build(key, source string) (*language.BuiltModule, error) {
	return New().PrepareModule(a.context(), language.Module{Key: key, Extension: ".hpp", Source: source})
}

func (a *agent) load(key, source string) *language.BuiltModule {
	built, err := a.build(key, source)
	require.NoError(a, err)
	a.modules = append(a.modules, built)
	return built
}

func (a *agent) prepare(name string) (language.Prepared, error) {
	return New().Prepare(a.context(), language.Program{Source: program(a.T, "modules/"+name), Modules: a.modules})
}

func (a *agent) refused(err error, band language.Band) *language.Error {
	var refused *language.Error
	require.ErrorAs(a, err, &refused)
	assert.Equal(a, band, refused.Band, refused.Message)
	return refused
}

func TestExports(t *testing.T) {
	a := newAgent(t)
	want := []language.Export{
		{Name: "row", Kind: language.ExportType, Comment: "One line of a table.", Declaration: "struct row {\n  string name;\n" +
			"  explicit row(string text);\n  size_t width() const;\n  bool operator==(const row &) const = default;\n  static int made;\n};"},
		{Name: "align", Kind: language.ExportType, Declaration: "enum class align { left, right };"},
		{Name: "rows", Kind: language.ExportType, Declaration: "using rows = vector<row>;"},
		{Name: "separator", Kind: language.ExportValue, Declaration: `const string separator = ",";`},
		{Name: "tally", Kind: language.ExportFunction, Comment: "Counts the rows by name.\n\n\\param all The rows.",
			Declaration:    "auto tally(const vector<row> &all, unsigned long least = 1) -> map<string, int>;",
			ParameterTypes: []string{"vector", "row", "unsigned long"}, ReturnTypes: []string{"map", "string", "int"}},
		{Name: "pad", Kind: language.ExportFunction, Comment: "Pads a cell.\n\nPads a number.",
			Declaration:    "string pad(string_view cell, align how);\nstring pad(int cell);",
			ParameterTypes: []string{"string_view", "align", "int"}, ReturnTypes: []string{"string"}},
		{Name: "note", Kind: language.ExportFunction, Declaration: "template <class T> T note(T value);",
			ParameterTypes: []string{"T"}, ReturnTypes: []string{"T"}},
		{Name: "stats::summary", Kind: language.ExportFunction, Declaration: "string summary();", ReturnTypes: []string{"string"}},
		{Name: "text", Kind: language.ExportValue, Declaration: "const char *text;"},
		{Name: "one", Kind: language.ExportFunction, Declaration: "int one(char);", ParameterTypes: []string{"char"}, ReturnTypes: []string{"int"}},
	}
	for _, source := range []string{a.header("table"), savedOnWindows(a.header("table"))} {
		assert.Equal(t, want, a.load("table", source).Exports)
		assert.Equal(t, []string{"exports", "module"}, a.stages)
	}
}

func TestAProgramSharesAModulesHeadersAndState(t *testing.T) {
	a := newAgent(t)
	box, err := sandbox.New(sandbox.Options{Language: language.Register(New(), language.Parts{}), Workspace: t.TempDir()})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, box.Close()) })
	built, failure, err := box.PrepareModule(t.Context(), language.Module{Key: "table", Extension: ".hpp", Source: a.header("table")})
	require.NoError(t, err)
	require.Nil(t, failure)
	outcome, err := box.RunJob(t.Context(), sandbox.Job{Source: program(t, "modules/use_table"), Modules: []*language.BuiltModule{built}})
	require.NoError(t, err)
	require.Nil(t, outcome.Failure)
	assert.Equal(t, []string{"2 1   7,3 1 2 2 1"}, outcome.Logs)
	assert.Len(t, outcome.Stages, 3, "a second compile means that the module does not work beside the header module")
}

func TestOnlyImportedModulesAreUsed(t *testing.T) {
	a := newAgent(t)
	assert.Equal(t, "answer", a.load("module", a.header("own_namespace")).Exports[0].Name)
	a.load("import", a.header("answer"))
	assert.Empty(t, a.load("empty", "").Exports)
	a.load("noisy", a.header("noisy"))
	a.modules = append(a.modules, &language.BuiltModule{Module: language.Module{Key: "unused", Extension: ".hpp", Source: "never built"}})
	prepared, err := a.prepare("use_escaped")
	require.NoError(t, err)
	assert.Equal(t, []string{"compile", "link", "componentize"}, a.stages)
	assert.False(t, strings.Contains(string(prepared.Component), "noise"), "a module that is not imported was linked")
	assert.Equal(t, "import lib.Module;", moduleStyle.ImportLine("module"))
}

func TestModuleRejections(t *testing.T) {
	for name, want := range map[string]string{
		"missing_header":  `^m.hpp:3:10: fatal error: 'boost/any.hpp' file not found`,
		"unclosed":        `(?s)^m.hpp:2:\d+: error: expected '}'.*\n1 error generated.$`,
		"imports_another": `^m.hpp:2:\d+: fatal error: module 'lib.other' not found`,
	} {
		t.Run(name, func(t *testing.T) {
			a := newAgent(t)
			_, err := a.build("m", a.header(name))
			refused := a.refused(err, language.Compile)
			assert.Regexp(t, want, refused.Message)
			assert.True(t, strings.HasPrefix(refused.Message, refused.Location.String()))
		})
	}
}

func TestRejectionsOfAnImporter(t *testing.T) {
	a := newAgent(t)
	a.load("table", a.header("table"))
	_, err := a.prepare("misuse_table")
	refused := a.refused(err, language.Compile)
	assert.Regexp(t, `(?s)^main.cpp:10:\d+: error: [^\n]*'calls'.*\n1 error generated.$`, refused.Message)
	assert.NotRegexp(t, `libcxx|__hide|unit.cppm`, refused.Message)

	_, err = a.prepare("note_text")
	refused = a.refused(err, language.Compile)
	assert.Equal(t, "table.hpp:76:16", refused.Location.String())
	assert.Contains(t, refused.Message, "main.cpp:3:")
	assert.NotRegexp(t, `unit.cppm|gg-compile`, refused.Message)
	assert.NotContains(t, a.stages, "module")

	a.load("m", a.header("undefined"))
	_, err = a.prepare("use_answer")
	assert.Equal(t, "wasm-ld: error: m.hpp: undefined symbol: lib::m::missing()", a.refused(err, language.Compile).Message)
}

func TestMissingFilesAreRebuilt(t *testing.T) {
	a := newAgent(t)
	built := a.load("m", a.header("answer"))
	dir, err := a.context().Dir()
	require.NoError(t, err)
	kept, err := filepath.Glob(filepath.Join(dir, language.ModuleDir("m"), "*"))
	require.NoError(t, err)
	require.NotEmpty(t, kept)
	for _, path := range kept {
		require.NoError(t, os.Remove(path))
		_, err := a.prepare("use_answer")
		require.NoError(t, err, path)
		assert.FileExists(t, path)
	}
	built.Source = a.header("unclosed")
	_, err = a.prepare("use_answer")
	assert.Contains(t, a.refused(err, language.Lowering).Message, "m.hpp:2:")
}
