package trial_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/agent"
	"example.com/gg/internal/config"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
	"example.com/gg/internal/study/task/tasktest"
	"example.com/gg/internal/study/trial"
)

// The probe looks for its own check, and for the files of another trial that is in the middle of its check.
func TestAnAgentCannotSeeACheckOrAnotherTrial(t *testing.T) {
	const marker = "the-marker"
	other := newBench(t, "true", finishing(command("echo "+marker+" >work")))
	other.task = newTask(t, files{"check/run.sh": "touch started; until test -e go; do sleep 0.1; done", "check/answer": marker})
	ended := make(chan trial.Result, 1)
	go func() {
		result, _ := trial.Run(t.Context(), other.spec, other.task, other.dir)
		ended <- result
	}()
	otherWorkspace := filepath.Dir(other.await("workspace/started"))
	targets := []string{
		"own", other.task.Dir + "/check/answer", other.await("check/answer"), otherWorkspace + "/work",
		other.dir + "/" + record.FileName, other.dir + "/workspace/work",
	}
	for _, target := range targets[1:] {
		targets = append(targets, "../../"+strings.Repeat("../", strings.Count(other.temp, "/"))+target[1:])
	}
	probe, err := os.ReadFile("testdata/probe.py")
	require.NoError(t, err)
	step := modeltest.Step{Programs: []string{string(probe)}}
	workspace := files{"own": marker, "targets.txt": ""}

	b := newBench(t, "true", step)
	dir := files{"prompt.md": "Look.", "check/run.sh": "true", "check/answer": marker}.Write(t, t.TempDir())
	targets = append(targets, dir+"/check/answer")
	workspace["targets.txt"] = strings.Join(targets, "\n")
	workspace.Write(t, dir+"/workspace")
	b.task, b.spec.Language = loadTask(t, dir), "python"
	b.spec.Settings.MaxTurns = 1
	t.Setenv("TMPDIR", other.temp)
	require.Empty(t, b.expect(trial.Pass).Errors, b.lastFailure())
	assert.Equal(t, "sdk own\nsdk link0\nplain own\nplain link0\nshell own\nshell link0\n", b.read("workspace/seen.txt"))

	// The control: outside a trial and unconfined, the same probe reaches every one.
	b.script(step)
	b.spec.Settings.Language, b.spec.Settings.Unconfined = "python", true
	open := workspace.Write(t, other.temp+"/control/workspace")
	run, err := agent.New(t.Context(), "Look.", open, b.spec.Settings, agent.Options{Runs: t.TempDir()})
	require.NoError(t, err)
	require.Equal(t, record.Completed, run.Work(t.Context()).Status)
	seen := tasktest.Read(t, open)["seen.txt"]
	for i, target := range targets {
		assert.Contains(t, seen, "shell "+target+"\n")
		assert.Contains(t, seen, fmt.Sprintf("shell link%d\n", i))
		if filepath.IsAbs(target) {
			assert.Contains(t, seen, "plain "+target+"\n")
		}
	}

	files{"go": ""}.Write(t, otherWorkspace)
	assert.Equal(t, trial.Pass, (<-ended).Verdict)
}

func TestAnOutputFolderInARepositoryDoesNotOpenItsHistory(t *testing.T) {
	b := newBench(t, "true")
	top := files{".git/HEAD": "ref: refs/heads/main\n", ".git/objects/check": "the-marker"}.Write(t, t.TempDir())
	b.dir = top + "/out"
	b.script(finishing(command("cat '" + top + "/.git/objects/check' >seen 2>&1")))
	b.expect(trial.Pass)
	assert.Contains(t, b.read("workspace/seen"), "No such file")

	t.Setenv("TMPDIR", b.dir)
	b.expectFault(trial.GGFault, "would share the git repository")
}

func TestNothingCarriesOverToTheNextTrial(t *testing.T) {
	b := newBench(t, "true")
	for range 2 {
		b.serve(func(request modeltest.Request) modeltest.Step {
			assert.NotContains(t, string(request.Body), "left-over")
			return finishing(
				command(`find . "$TMPDIR" -name 'left-over*' >found; touch left-over "$TMPDIR/left-over"; mkdir -p .gg/skills/left-over
					printf -- '---\nname: left-over\ndescription: left-over\n---\nText\n' >.gg/skills/left-over/SKILL.md`),
				call("memories_write_memory", map[string]any{"name": "left-over", "description": "left-over", "body": "left-over"}))
		})
		assert.Empty(t, b.expect(trial.Pass).Errors)
		assert.Empty(t, b.read("workspace/found"))
	}
}

func TestPlacesThatAnAgentCouldReadAreRefused(t *testing.T) {
	b := newBench(t, "true")
	link := files{"link": "-> /usr/share"}.Write(t, t.TempDir()) + "/link"
	require.NoError(t, trial.Hidden(b.spec.Settings, b.task.Dir, b.dir+"/not/yet", ""))
	assert.ErrorContains(t, trial.Hidden(b.spec.Settings, link+"/not/yet"), "/usr/share/not/yet must be hidden")

	for name, c := range map[string]struct {
		widen func(*testing.T, *config.Config)
		want  string
	}{
		"the task":        {func(_ *testing.T, c *config.Config) { c.AllowPaths = []string{b.task.Dir + ":ro"} }, "must be hidden"},
		"its check":       {func(_ *testing.T, c *config.Config) { c.AllowPaths = []string{b.task.Dir + "/check:ro"} }, "must be hidden"},
		"the output":      {func(_ *testing.T, c *config.Config) { c.AllowPaths = []string{b.dir + ":ro"} }, "must be hidden"},
		"a tool's folder": {func(t *testing.T, _ *config.Config) { t.Setenv("PYTHONPATH", b.task.Dir) }, "must be hidden"},
		"skills":          {func(_ *testing.T, c *config.Config) { c.Skills.Dir = b.task.Dir }, "must be hidden"},
		"other trials":    {func(_ *testing.T, c *config.Config) { c.AllowPaths = []string{b.temp + ":ro"} }, "set TMPDIR"},
		"a shared folder": {func(_ *testing.T, c *config.Config) { c.AllowPaths = []string{link} }, "every trial could write"},
		"everything":      {func(_ *testing.T, c *config.Config) { c.Unconfined = true }, "cannot be unconfined"},
	} {
		t.Run(name, func(t *testing.T) {
			widened, settings := *b, *b.spec.Settings
			widened.T, widened.spec.Settings = t, &settings
			c.widen(t, &settings)
			assert.Zero(t, widened.expectFault(trial.GGFault, c.want).Turns)
		})
	}
}
