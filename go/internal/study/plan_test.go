package study_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/registry"
	"example.com/gg/internal/study/trial"
)

func TestOneRefusalListsEveryProblem(t *testing.T) {
	b := newBench(t)
	b.write("broken/prompt.md", "There is no check.")
	b.write("more/a/prompt.md", "A second a.")
	b.write("more/a/check/run.sh", "true")
	b.record("a", "python", "pass")
	_, err := b.load(
		"repeat: 2",
		"maxTurns: 3",
		"name: ../up",
		"tasks: [tasks/*, broken, nothing/*, more/a]",
		"languages: [python, pyton, Python]",
		"maxCost: 1",
		"models:",
		"  - openai/a",
		"  - {name: opnai/b, apiKey: x, "+priced+"}",
		"  - {name: openai/a, temperature: -1, "+priced+"}",
		"  - replay/replies",
		"agent:",
		"  language: python",
		"  maxErrorRate: 0.5",
		"  unconfined: true",
	)
	require.Error(t, err)
	problems := strings.Split(strings.ReplaceAll(err.Error(), b.dir+"/", ""), "\n")
	wanted := []string{
		`:1: unknown key "repeat" (the nearest is repeats)`,
		`:2: unknown key "maxTurns" here: it belongs under agent`,
		`:3: name: must serve as a folder's name`,
		`:4: tasks[1]: the task broken: `,
		`:4: tasks[2]: "nothing/*" matches no folder`,
		`:4: tasks[3]: two tasks are named a`,
		`:5: languages[1]: unknown language "pyton" (the nearest is python)`,
		`:5: languages[2]: python is listed twice`,
		`:8: models[0]: needs prices`,
		`:9: models[1]: "apiKey" is refused`,
		`:9: models[1]: unknown provider "opnai" (the nearest is openai)`,
		`:10: models[2].temperature: must be at least 0`,
		`:10: models[2]: models[0] is also called openai/a`,
		`:11: models[3]: replies lacks a/tools.jsonl, b/python.jsonl, b/tools.jsonl, c/python.jsonl, c/tools.jsonl`,
		`:13: agent.language: a study does not take this`,
		`:14: agent.maxErrorRate: needs errorRateWindow`,
		`:15: agent.unconfined: `,
	}
	require.Len(t, problems, len(wanted), err.Error())
	for i, start := range wanted {
		assert.Contains(t, problems[i], "study.yaml"+start)
	}
}

func TestAStudyDoesNotStartWithoutOneOfItsSkills(t *testing.T) {
	b := newBench(t)
	b.write("shelf/half.md", "---\nname: half\n---\n")
	_, err := b.load("tasks: [tasks/*]", "models: [openai/a]", "languages: [javascript]", "agent: {skills: shelf}")
	assert.ErrorContains(t, err, "shelf/half.md:1: the front matter has no description")

	b.write("tasks/b/workspace/.agents/skills/bare/SKILL.md", "No front matter.")
	plan := b.plan("models: [openai/a]")
	assert.ErrorContains(t, plan.Ready(b.out, plan.Trials, false), "tasks/b/workspace/.agents/skills/bare/SKILL.md:1: a skill starts with")
}

func TestRefusals(t *testing.T) {
	b := newBench(t)
	const valid = "tasks: [tasks/*]\nmodels: [openai/a]\n"
	for text, wanted := range map[string]string{
		"":                                      "tasks: a study needs at least one",
		"tasks: [tasks/*]":                      "models: a study needs at least one",
		"model: openai/a":                       "the nearest is models",
		"version: 2\nnew: key":                  "the file has version 2, and this gg reads version 1",
		valid + "repeats: 0":                    "repeats: must be at least 1",
		valid + "repeats: 50000":                "trials, and the most is 100000",
		valid + "languages: []\ncontrol: false": "languages: a study needs at least one",
		valid + "agent: {reply: calls}":         "agent.reply: calls is the control's mode",
		valid + "agent: {openingTurn: {modules: [filez]}}": "filez",
	} {
		_, err := b.load(text)
		assert.ErrorContains(t, err, wanted)
	}
}

func TestTheHomeAndTemporaryFolders(t *testing.T) {
	b := newBench(t)
	t.Setenv("HOME", t.TempDir())
	require.NoError(t, os.Symlink(b.dir+"/tasks", os.Getenv("HOME")+"/mine"))
	plan, err := b.load("tasks: [~/mine/a, '~/mine/[b]']", "languages: []", "models: [openai/a]")
	require.NoError(t, err)
	assert.Len(t, plan.Trials, 2)

	t.Setenv("TMPDIR", b.dir+"/absent")
	_, err = b.load("tasks: [tasks/a]", "models: [openai/a]")
	assert.ErrorContains(t, err, "trials work in TMPDIR")
}

func TestTheManifestCoversEveryArm(t *testing.T) {
	plan, err := newBench(t).load("\uFEFFtasks: [tasks/*, tasks/a]\r", "models: [openai/a]\r")
	require.NoError(t, err)
	m := plan.Manifest
	assert.Equal(t, "study", m.Name)
	assert.Len(t, m.Tasks, 3)
	assert.True(t, m.Models[0].Settings.Images)
	assert.True(t, plan.Trials[0].Settings.SDKOnly)
	require.Len(t, m.Languages, len(registry.All())+1)
	prompts := map[string]bool{}
	for _, language := range m.Languages {
		prompts[language.Prompts["openai/a"]] = true
		assert.Regexp(t, "^sha256:", language.Catalogue)
		if language.ID != trial.Control {
			assert.Greater(t, len(language.Toolchain), 1, "%s has only the engine", language.ID)
		}
		if interpreter := map[string]string{"python": "cpython", "javascript": "quickjs-ng", "typescript": "quickjs-ng"}[language.ID]; interpreter != "" {
			assert.Regexp(t, `^\d+\.\d+\.\d+`, language.Toolchain[interpreter], language.ID)
		}
		for name, version := range language.Toolchain {
			assert.Regexp(t, `^\d+\.\d+`, version, name)
		}
	}
	assert.Len(t, prompts, len(m.Languages))
}

func TestEveryPrefixOfThePlanIsBalanced(t *testing.T) {
	plan, err := newBench(t).load("tasks: [tasks/*]", "languages: [python, javascript]", "models: [openai/a, openai/b]", "repeats: 2")
	require.NoError(t, err)
	require.Len(t, plan.Trials, 36)
	counts, firsts := map[string]int{"python": 0, "javascript": 0, "tools": 0}, map[string]int{}
	for i, next := range plan.Trials {
		counts[next.Language]++
		all := slices.Collect(maps.Values(counts))
		assert.LessOrEqual(t, slices.Max(all)-slices.Min(all), 1)
		lead := plan.Trials[i-i%3]
		assert.Equal(t, []any{lead.Task, lead.Model, 1 + i/18}, []any{next.Task, next.Model, next.Repeat})
		firsts[lead.Language]++
	}
	assert.Equal(t, map[string]int{"python": 12, "javascript": 12, "tools": 12}, firsts)
}

func TestIDsAreSafeAndDistinct(t *testing.T) {
	b := newBench(t)
	for _, name := range []string{"a b", "a-b", "a.b", "é", "è", strings.Repeat("long", 30)} {
		b.write("tasks/"+name+"/prompt.md", "Answer.")
		b.write("tasks/"+name+"/check/run.sh", "true")
	}
	plan := b.plan(`models: [openai/gpt-4.1, {name: openai/a, label: "openai~gpt-4.1"}, {name: openai/a, label: ../..}]`)
	ids := map[string]bool{}
	for _, next := range plan.Trials {
		ids[next.ID] = true
		assert.Regexp(t, `^[\w~][\w.~-]{1,230}$`, next.ID)
	}
	assert.Len(t, ids, 27)
	assert.Contains(t, ids, "a.javascript.openai~gpt-4.1.1")
}
