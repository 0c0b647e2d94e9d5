package executor_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/base/journal/journaltest"
	"example.com/gg/internal/config"
	"example.com/gg/internal/executor"
	"example.com/gg/internal/language"
	"example.com/gg/internal/model"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/sdk/memories"
	"example.com/gg/internal/sdk/views"
	"example.com/gg/internal/text/textfile"
)

// counting is a real arm that counts the preparations of each source.
type counting struct {
	language.Arm
	times map[string]int
}

func (c counting) Prepare(ctx *language.Context, program language.Program) (language.Prepared, error) {
	c.times[program.Source]++
	return c.Arm.Prepare(ctx, program)
}

func (c counting) PrepareModule(ctx *language.Context, module language.Module) (*language.BuiltModule, error) {
	c.times[module.Source]++
	return c.Arm.PrepareModule(ctx, module)
}

type messages map[string]model.Message

func (m messages) Save(message model.Message) string {
	m[message.Text] = message
	return message.Text
}

func (m messages) Load(ref string) (model.Message, bool) {
	message, ok := m[ref]
	return message, ok
}

// agent runs the programs of testdata/programs.txtar, which is also its workspace.
type agent struct {
	*executor.Executor
	t               *testing.T
	workspace       string
	disk, memorised journaltest.Disk
	journal         *journal.Journal
	messages        messages
	times           map[string]int
}

func start(t *testing.T) *agent {
	a := &agent{t: t, workspace: t.TempDir(), messages: messages{}, times: map[string]int{}}
	archive, err := txtar.ParseFile("testdata/programs.txtar")
	require.NoError(t, err)
	require.NoError(t, txtar.Write(archive, a.workspace))
	a.resume("python")
	return a
}

// resume starts again from what was committed, with the skills of the language.
func (a *agent) resume(languageID string) {
	settings := config.Default().Profile
	settings.Language, settings.Skills.Dir = languageID, filepath.Join(a.workspace, languageID)
	settings.Memories.MaxCount = new(0)
	profile, err := executor.Resolve(settings, executor.Host{Workspace: a.workspace, Defaults: operation.Capabilities()})
	require.NoError(a.t, err)
	options := &profile.Sandbox
	options.Language = language.Register(counting{options.Language.Arm, a.times}, options.Language.Parts)
	if a.Executor != nil {
		require.NoError(a.t, a.journal.Commit())
	}
	a.journal = a.disk.Open()
	e, err := executor.New(profile, executor.Options{
		Journal: a.journal, Messages: a.messages, Memories: memories.NewStore(a.memorised.Open(), settings.Memories),
	})
	require.NoError(a.t, err)
	a.Executor = e
	a.t.Cleanup(func() { assert.NoError(a.t, e.Close()) })
}

func (a *agent) read(name string) string {
	text, err := textfile.Read(filepath.Join(a.workspace, name), 1<<20)
	require.NoError(a.t, err)
	return text
}

func (a *agent) submit(name string) *executor.Outcome {
	id, err := a.Receipt()
	require.NoError(a.t, err)
	outcome, err := a.Submit(a.t.Context(), executor.Submission{ID: id, Turn: a.Context.Turn + 1, Source: a.read(name)})
	require.NoError(a.t, err)
	a.Box.Views().EndTurn()
	return outcome
}

func (a *agent) succeed(name string) *executor.Outcome {
	a.t.Helper()
	outcome := a.submit(name)
	require.Nil(a.t, outcome.Failure)
	return outcome
}

func labels(opened []views.View) (all []string) {
	for _, view := range opened {
		all = append(all, view.Label)
	}
	return all
}

func TestARerunTakesOverItsSubmission(t *testing.T) {
	a := start(t)
	require.NotNil(t, a.submit("typo.py").Failure)
	outcome := a.succeed("mend.py")
	assert.Equal(t, []string{"mending", "2"}, outcome.Logs)
	assert.Equal(t, strings.Replace(a.read("typo.py"), "/ 0", "// 2", 1), outcome.Source)
	assert.Equal(t, []string{"False print(4 / 0)", "True print(4 // 2)"}, a.succeed("history.py").Logs)
}

func TestARerunIsSkippedForThreeReasons(t *testing.T) {
	a := start(t)
	for name, why := range map[string]string{"rerun_fails.py": "then failed", "rerun_ends.py": "ended the session", "rerun_forever.py": "fourth"} {
		outcome := a.submit(name)
		require.Len(t, outcome.Notices, 1)
		assert.Contains(t, outcome.Notices[0], why)
		assert.Len(t, outcome.Logs, map[string]int{"rerun_forever.py": 4}[name])
	}
}

func TestAnOnUseScriptRunsOnEveryUseAndIsPreparedOnce(t *testing.T) {
	a := start(t)
	for range 2 {
		outcome := a.succeed("use_twice.py")
		assert.Equal(t, []string{"program", "script 6", "script 6"}, outcome.Logs)
		assert.Empty(t, outcome.Notices)
	}
	assert.Equal(t, 1, a.times[a.read("python/maths/on-use.py")])
	assert.Equal(t, 1, a.times[a.read("python/maths/skill.py")])
}

func TestAnOnUseScriptHasNoRoleAndNoOtherModule(t *testing.T) {
	a := start(t)
	a.succeed("use_twice.py")
	outcome := a.succeed("use_wayward.py")
	assert.Nil(t, outcome.Ending)
	require.Len(t, outcome.Notices, 3)
	assert.Regexp(t, `(?s)script of ender failed at its line 2 .*finish`, outcome.Notices[0])
	assert.Regexp(t, `(?s)script of nosy failed at its line 1 .*ModuleNotFoundError`, outcome.Notices[1])
	assert.NotContains(t, strings.Join(outcome.Notices, "\n"), "private")
	assert.Contains(t, outcome.Notices[2], "an on-use script asked")
	assert.Equal(t, []string{"looping"}, outcome.Logs)
	assert.NotNil(t, a.succeed("finish.py").Ending)
}

func TestOneProgramSetsOffOnlySoManyScripts(t *testing.T) {
	a := start(t)
	outcome := a.succeed("use_often.py")
	assert.Equal(t, []string{"One program can set off 100 on-use scripts, so 5 more did not run."}, outcome.Notices)
}

func TestAnAgentLoadsOnlySoManyModules(t *testing.T) {
	assert.Equal(t, []string{"256 limit_exceeded"}, start(t).succeed("hoard.py").Logs)
}

func TestAnUnknownSkillIsNotFound(t *testing.T) {
	assert.Regexp(t, "^not_found .*ender, looper, maths", start(t).succeed("use_unknown.py").Logs[0])
}

func TestAModuleThatDoesNotCompileIsReportedOnce(t *testing.T) {
	a := start(t)
	a.resume("typescript")
	for range 2 {
		assert.Empty(t, a.succeed("use_broken.ts").Notices)
	}
	assert.Regexp(t, `(?s)^Read me.\n.*does not compile.*broken\.ts.2`, a.Pins()[0].Body)
	assert.Equal(t, 1, a.times[a.read("typescript/broken/skill.ts")])
}

func TestViewsFollowAModuleAsItChanges(t *testing.T) {
	a := start(t)
	opened := a.succeed("remember.py").Opened
	require.Equal(t, []string{"lib.kit.same", "lib.kit.FileRead", "lib.kit.changed", "gg.files.DirEntry", "lib.kit.gone"}, labels(opened))
	assert.Contains(t, opened[0].Body, "writes it as lib.kit.same, after this line:\nimport lib")
	assert.Equal(t, []string{"lib.kit.changed"}, labels(a.succeed("revise.py").Opened))
	assert.NotContains(t, a.Box.Views().Labels(views.KindDocs), "lib.kit.gone")
	a.succeed("forget.py")
	assert.Equal(t, []string{"gg.files.DirEntry"}, a.Box.Views().Labels(views.KindDocs))
	assert.Empty(t, a.succeed("search.py").Logs)
}

func TestAModuleOfValuesCanBeFound(t *testing.T) {
	a := start(t)
	opened := a.succeed("values.py").Opened
	require.Equal(t, []string{"lib.kit"}, labels(opened))
	assert.Contains(t, opened[0].Body, "- lib.kit.RATE")
	assert.Equal(t, []string{"lib.kit", "lib.kit.RATE"}, a.succeed("search.py").Logs)
}

func TestStateAndCodeComeBackFromTheJournal(t *testing.T) {
	a := start(t)
	for _, name := range []string{"typo.py", "use_twice.py", "values.py", "plan.py"} {
		a.submit(name)
	}
	pins := a.Pins()
	require.Len(t, pins, 3)
	a.resume("python")
	assert.Equal(t, pins, a.Pins())
	assert.Equal(t, []string{"lib.kit", "lib.kit.RATE"}, a.succeed("search.py").Logs)
	assert.Equal(t, []string{"14"}, a.succeed("import_both.py").Logs)
	assert.Equal(t, "False print(4 / 0)", a.succeed("history.py").Logs[0])

	a.resume("typescript")
	notices := a.succeed("use_broken.ts").Notices
	require.Len(t, notices, 2)
	assert.Contains(t, notices[0], "maths no longer builds")
	assert.Empty(t, a.succeed("use_broken.ts").Notices)
}
