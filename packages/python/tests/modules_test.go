package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/skills"
	"example.com/gg/internal/sdk/tasks"
)

// agent has every capability, and the skills shapes and broken.
type agent struct {
	*executor.Executor
	t    testing.TB
	turn int
}

func newAgent(t testing.TB) *agent {
	arm, err := registry.Lookup("python")
	require.NoError(t, err)
	profile := &executor.Spec{Settings: config.Default().Profile, Skills: &skills.Set{}}
	profile.Settings.Memories.Strategy = config.Scratchpad
	for _, name := range []string{"shapes", "broken"} {
		skill := skills.Skill{Name: name, Body: "About " + name + ".", Module: read(t, "testdata/modules", name+".py")}
		profile.Skills.Skills = append(profile.Skills.Skills, skill)
	}
	profile.Sandbox = sandbox.Options{
		Language: arm, Workspace: t.TempDir(), Grants: operation.Grants{Capabilities: operation.Capabilities()},
	}
	e, err := executor.New(profile, executor.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, e.Close()) })
	return &agent{Executor: e, t: t}
}

func loaded(t testing.TB) *agent {
	a := newAgent(t)
	a.logs(`import gg; gg.skills.read_skill("shapes"); gg.skills.read_skill("broken")`)
	return a
}

func (a *agent) submit(source string) *executor.Outcome {
	id, err := a.Receipt()
	require.NoError(a.t, err)
	a.turn++
	outcome, err := a.Submit(a.t.Context(), executor.Submission{ID: id, Turn: a.turn, Source: source})
	require.NoError(a.t, err)
	return outcome
}

// logs runs a program that must succeed.
func (a *agent) logs(source string) []string {
	a.t.Helper()
	outcome := a.submit(source)
	require.Nil(a.t, outcome.Failure, source)
	return outcome.Logs
}

func (a *agent) prepare(source string) (*language.BuiltModule, *sandbox.Failure) {
	built, failure, err := a.Box.PrepareModule(a.t.Context(), language.Module{Key: "sample", Extension: ".py", Source: source})
	require.NoError(a.t, err)
	return built, failure
}

func (a *agent) write(path, text string) {
	path = filepath.Join(a.Box.Files().Dir(), path)
	require.NoError(a.t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(a.t, os.WriteFile(path, []byte(text), 0o644))
}

func TestResultsOfTasksMemoriesContextSkillsAndPrograms(t *testing.T) {
	a := newAgent(t)
	require.NotNil(t, a.submit(read(t, "testdata/earlier.py")).Failure)
	assert.Equal(t, []string{"21"}, a.logs(read(t, "testdata/state.py")))
	left := a.Tasks.List()
	require.Len(t, left, 1)
	assert.Equal(t, "Soon", left[0].Description)
	assert.Equal(t, tasks.InProgress, left[0].Status)
}

func TestAModuleRunsOnFirstAccessAndItsClassesPickle(t *testing.T) {
	a := loaded(t)
	assert.Equal(t, []string{"imported", "shapes ran", "9"}, a.logs(read(t, "testdata/modules/use_shapes.py")))
	assert.Equal(t, []string{"['broken', 'shapes']"}, a.logs("import lib; print([n for n in dir(lib) if n[0] != '_'])"))
}

func TestEveryFormOfImport(t *testing.T) {
	a := loaded(t)
	for _, source := range []string{
		"import gg, lib; lib.shapes.area; lib.shapes.area",
		"from lib import shapes; shapes.area",
		"from lib import (\n shapes as s,\n); s.area",
		"import lib.shapes; lib.shapes.area",
		"import lib.shapes as s; s.area",
		"from lib.shapes import area",
		"from lib import *",
		"import lib; getattr(lib, 'sha' + 'pes').area",
		"import lib as l; getattr(l, 'sha' + 'pes').area",
		"import importlib; importlib.import_module('lib.sha' + 'pes').area",
	} {
		assert.Equal(t, []string{"shapes ran"}, a.logs(source), source)
	}
}

func TestOnlyTheModulesThatAProgramNamesAreCopied(t *testing.T) {
	program := language.Program{Source: "import gg, lib\nfrom lib import a\nlib.a.f(lib.a.bb, zlib)\n"}
	for _, key := range []string{"a", "b", "c"} {
		program.Modules = append(program.Modules, &language.BuiltModule{Module: language.Module{Key: key, Source: "# " + key}})
	}
	prepared, err := newAgent(t).Box.Language().Arm.Prepare(nil, program)
	require.NoError(t, err)
	assert.Equal(t, []language.GuestModule{{Name: "a", Source: "# a"}, {Source: "b c"}}, prepared.Modules)
}

func TestAFailureOnImportLeavesTheModuleEmpty(t *testing.T) {
	outcome := loaded(t).submit(read(t, "testdata/modules/use_broken.py"))
	assert.Equal(t, []string{"went on"}, outcome.Logs)
	require.Len(t, outcome.Notices, 1)
	assert.Contains(t, outcome.Notices[0], "broken.py:5: ZeroDivisionError: division by zero")
	assert.NotContains(t, outcome.Notices[0], "secret_name")
	require.NotNil(t, outcome.Failure)
	assert.Contains(t, outcome.Failure.Text, "lib.broken is empty")
}

func TestAMissedNameSaysWhatThereIs(t *testing.T) {
	a := loaded(t)
	for source, want := range map[string]string{
		"lib.shapes":                  "Did you forget to import 'lib'?",
		"import lib; lib.shape":       "lib has: broken, shapes",
		"from lib import circles":     "lib has: broken, shapes",
		"import lib.circles":          "lib has: broken, shapes",
		"from lib.shapes import size": "Square, area",
	} {
		failure := a.submit(source).Failure
		require.NotNil(t, failure, source)
		assert.Equal(t, sandbox.ProgramUnknownName, failure.Type, source)
		assert.Contains(t, failure.Text, want, source)
	}
	assert.Contains(t, newAgent(t).submit("import lib").Failure.Text, "No code module is loaded")

	a.write("helper.py", "from lib import shapes")
	assert.Contains(t, a.submit("import helper").Failure.Text, "add `import lib.shapes` to the program")
	assert.Equal(t, []string{"shapes ran"}, a.logs("import lib.shapes, helper"))
}

func TestTheWorkspacesOwnLibIsStillThere(t *testing.T) {
	for _, files := range []map[string]string{
		{"lib.py": "own = 1"}, {"lib/own.py": ""}, {"lib/__init__.py": "from . import own", "lib/own.py": ""},
	} {
		a := loaded(t)
		for path, text := range files {
			a.write(path, text)
		}
		assert.Equal(t, []string{"shapes ran"}, a.logs("from lib import own, shapes"))
	}
}

func TestExportsHoweverTheFileWasSaved(t *testing.T) {
	value, kind, function := language.ExportValue, language.ExportType, language.ExportFunction
	want := []language.Export{
		{Name: "LIMIT", Kind: value, Declaration: "LIMIT: int = 10", Comment: "The most rows\nthat are read."},
		{Name: "low", Kind: value, Declaration: "low = ..."},
		{Name: "high", Kind: value, Declaration: "high = ..."},
		{Name: "TABLE", Kind: value, Declaration: "TABLE = list(range(3))", Comment: "Three numbers."},
		{Name: "Rows", Kind: kind, Declaration: "type Rows = list[Row]"},
		{
			Name: "Row", Kind: kind, Comment: "One row.",
			Declaration: "@dataclass(frozen=True)\nclass Row:\n    name: str\n    size: int = 0\n    def wide(self) -> bool: ...",
		},
		{
			Name: "parse", Kind: function, Comment: "Parses text.\n\nMore.",
			Declaration:    "def parse(text: str, *, into: 'list[Row] | None'=None, mode: Literal['a', 'b']='a') -> gg.files.FileRead",
			ParameterTypes: []string{"str", "list", "Row"}, ReturnTypes: []string{"gg.files.FileRead"},
		},
		{
			Name: "twice", Kind: function, Comment: "Doubles.",
			Declaration:    "def twice(value: int) -> int\ndef twice(value: typing.Annotated[str, 'Text']) -> str",
			ParameterTypes: []string{"int", "str"}, ReturnTypes: []string{"int", "str"},
		},
		{Name: "wait", Kind: function, Declaration: "async def wait()", Comment: "Waits.", ParameterTypes: []string{}, ReturnTypes: []string{}},
	}
	a, source := newAgent(t), read(t, "testdata/modules/exports.py")
	for _, saved := range []string{source, "\uFEFF" + strings.ReplaceAll(source, "\n", "\r\n")} {
		built, failure := a.prepare(saved)
		require.Nil(t, failure)
		assert.Equal(t, want, built.Exports)
	}
}

func TestAModuleThatPythonCannotReadIsItsAuthorsFault(t *testing.T) {
	a := newAgent(t)
	for source, want := range map[string]string{
		"x = 1\n\x00":                              "(?s)line 2.*null bytes",
		"x = 1\ny = \xff":                          "line 2",
		"# coding: none":                           "unknown encoding",
		"x = " + strings.Repeat("(", 500):          "nested too deeply",
		"x = " + strings.Repeat("-", 1e5) + "1":    "nested too deeply",
		"x = " + strings.Repeat("x + ", 2e5) + "1": "nested too deeply",
	} {
		_, failure := a.prepare(source)
		require.NotNil(t, failure, want)
		assert.Regexp(t, want, failure.Text)
	}
}

// BenchmarkATurnThatImportsOneModule alternates one turn between an agent with that module alone and one with 19 more of
// 32 KB each, and reports the medians.
func BenchmarkATurnThatImportsOneModule(b *testing.B) {
	agents := []*agent{newAgent(b), newAgent(b)}
	for _, a := range agents {
		a.logs(`import gg; gg.skills.read_skill("shapes")`)
	}
	for i := range 19 {
		agents[1].logs(fmt.Sprintf(`import gg; gg.memories.write_memory("other%d", "Unused", "Unused", code="x = 100\n" * 4000)`, i))
	}
	var took [2][]float64
	for b.Loop() {
		for i, a := range agents {
			start := time.Now()
			a.logs("import lib\nlib.shapes.area(lib.shapes.Square(2))")
			took[i] = append(took[i], time.Since(start).Seconds()*1e3)
		}
	}
	for i, unit := range []string{"ms/1-loaded", "ms/20-loaded"} {
		slices.Sort(took[i])
		b.ReportMetric(took[i][len(took[i])/2], unit)
	}
}
