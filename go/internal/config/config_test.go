package config_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"example.com/gg/internal/config"
	"example.com/gg/internal/model"
)

func load(t *testing.T, text string) (*config.Config, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("gg.yaml", []byte(text), 0o600))
	c := config.Default()
	return c, c.Load(config.Source{Path: "gg.yaml"})
}

const sample = `profiles:
  cheap: &cheap
    model: openai/small
    operations: []
  cold:
    <<: *cheap
    model: {temperature: null, prices: {input: 0, output: 0}}
language: C++
reply: Text
maxTurns: 010
model:
  name: openai/large
  temperature: 0
  seed: 9007199254740993
  prices: {input: 1.5, output: 6, cacheRead: 0.1}
healing:
shell: {mode: offload}
`

func TestLoading(t *testing.T) {
	want := config.Default()
	want.Language, want.Reply, want.MaxTurns, want.Shell.Mode = "cpp", config.ReplyText, 10, "offload"
	want.Model = model.Settings{
		Name: "openai/large", Temperature: new(0.0), Seed: new(int64(9007199254740993)), Images: true,
		Prices: &model.Prices{Input: 1.5, Output: 6, CacheRead: new(0.1)},
	}
	cheap, cold := want.Profile, want.Profile
	cheap.Model.Name, cheap.Operations = "openai/small", []string{}
	cold.Model.Temperature, cold.Model.Prices, cold.Operations = nil, &model.Prices{}, []string{}
	want.Profiles = config.Profiles{"cheap": cheap, "cold": cold}
	want.Own = map[string][]string{
		"cheap": {"model", "model.name", "operations"},
		"cold":  {"model", "model.prices", "model.prices.input", "model.prices.output", "model.temperature", "operations"},
	}

	for _, text := range []string{sample, "\uFEFF" + strings.ReplaceAll(sample, "\n", "\r\n"), "---\n" + sample + "---\n"} {
		got, err := load(t, text)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}

	stored, err := json.Marshal(want)
	require.NoError(t, err)
	restored := config.Default()
	require.NoError(t, json.Unmarshal(stored, restored))
	restored.Own = want.Own // a record holds it beside the rest
	assert.Equal(t, want, restored)

	assert.ErrorContains(t, want.Use("chaep"), "the nearest is cheap")
	require.NoError(t, want.Use("cheap"))
	assert.Equal(t, cheap, want.Profile)
}

func TestFilesThatChangeNothing(t *testing.T) {
	asJSON, err := json.MarshalIndent(config.Default(), "", "\t")
	require.NoError(t, err)
	for _, text := range []string{"", "# nothing\n", "{}", string(asJSON)} {
		got, err := load(t, text)
		require.NoError(t, err, text)
		assert.Equal(t, config.Default(), got)
	}
}

func TestJSONsOwnEscapes(t *testing.T) {
	for escaped, want := range map[string]string{
		`a\/b\\/c`:                  `a/b\/c`,
		`\ud83d\ude00\uD83D\uDE01`:  "😀😁",
		`\"\\ud83d\u00e9\ud7ff`:     `"\ud83dé` + "\ud7ff",
		`\ud83d-\ude00\ud83d\ude00`: "\uFFFD-\uFFFD😀",
	} {
		got, err := load(t, `{"description": "`+escaped+`", "maxTurns": 3}`)
		require.NoError(t, err, escaped)
		assert.Equal(t, want, got.Description)
	}
}

func TestAStoredProfileGetsTheDefaultsThatItLacks(t *testing.T) {
	c := config.Default()
	require.NoError(t, json.Unmarshal([]byte(`{"profiles": {"old": {"maxTurns": 3}}}`), c))
	assert.NoError(t, c.Validate())
	assert.Equal(t, 3, c.Profiles["old"].MaxTurns)
}

func TestOneRefusalListsEveryProblem(t *testing.T) {
	c, err := load(t, `maxTurn: 3
temperature: 1
timeoutSecs: -1
maxCost: 2
model: {apiKey: dummy-secret, base_url: x}
maxErrorRate: 0.5
reply: txt
reply: text
sdkOnly: 3
profiles:
  a:
    maxTurns: 1.5
    maxRuntimeSecs: 1
    openingTurn: {tree: {depth: 11}}
`)
	assert.EqualError(t, err, `gg.yaml:1: unknown key "maxTurn" (the nearest is maxTurns)
gg.yaml:2: unknown key "temperature" here: it belongs under model or under compaction.model
gg.yaml:3: timeoutSecs: must be more than 0 and at most 1000000000, not -1
gg.yaml:4: maxCost: the cost is unknown without prices: set model.prices, or leave maxCost out
gg.yaml:5: model: "apiKey" is refused, as gg takes keys only from the environment: set OPENAI_API_KEY or ANTHROPIC_API_KEY, or name another variable in model.apiKeyEnv
gg.yaml:5: model: unknown key "base_url" (the nearest is baseUrl)
gg.yaml:6: maxErrorRate: needs errorRateWindow: set both or neither
gg.yaml:7: reply: unknown value "txt" (the nearest is text): choose from tool, text, calls
gg.yaml:8: the key "reply" is already set on line 7
gg.yaml:9: sdkOnly: must be true or false, not 3
gg.yaml:12: profiles.a.maxTurns: must be a whole number, not 1.5
gg.yaml:13: profiles.a: unknown key "maxRuntimeSecs" here: it belongs at the top level
gg.yaml:14: profiles.a.openingTurn.tree.depth: must be at least 1 and at most 10, not 11`)
	assert.Equal(t, config.Default(), c)
}

func TestRefusals(t *testing.T) {
	bomb := "profiles:\n  p0: &p0 {maxTurns: 1}\n"
	for i := 1; i < 40; i++ {
		bomb += fmt.Sprintf("  p%d: &p%[1]d {<<: [*p%d, *p%[2]d]}\n", i, i-1)
	}
	for text, want := range map[string]string{
		bomb:                                   "more than 10000 values",
		"&a {<<: *a}":                          "more than 10000 values",
		strings.Repeat("#", 1<<20):             "too large",
		strings.Repeat("[", 100_000):           "not valid YAML",
		"version: 2\nfuture: 1":                "gg.yaml:1: the file has version 2",
		"timeoutSecs: .nan":                    "must be a finite number, not .nan",
		"timeoutSecs: 30s":                     `not the text "30s"`,
		"maxTurns:":                            "not empty",
		"maxTurns: 1e30":                       "fits in 64 bits",
		"deny: shell":                          "must be a list",
		"deny:\n- search\n- shel":              `gg.yaml:3: deny[1]: unknown capability "shel"`,
		"operations: [files.read]":             "unknown operation",
		"model: [a]":                           "must be a name or a section",
		"model: {prices: {input: 1}}":          "model.prices: needs output",
		"model: {baseUrl: 'http://u:p@host/'}": "holds a user name or password",
		"errorRateWindow: 4":                   "set both or neither",
		"- a":                                  "key: value",
		"maxTurns: 1\n---\nmaxTurns: 2":        "gg.yaml:2: a second document",
		"shell:\n\tmode: inline":               "gg.yaml:2: not valid YAML",
	} {
		_, err := load(t, text)
		if assert.ErrorContains(t, err, want) {
			assert.NotContains(t, err.Error(), "\n")
		}
	}
}

func TestValidate(t *testing.T) {
	c := config.Default()
	require.NoError(t, c.Validate())
	c.MaxTurns, c.MaxRuntimeSecs = -1, config.Seconds(math.NaN())
	assert.EqualError(t, c.Validate(), "maxTurns: must be at least 1, not -1\nmaxRuntimeSecs: must be a finite number")
	assert.Equal(t, time.Nanosecond, config.Seconds(1e-300).Duration())
}

func TestTheSchemaAgreesWithTheLoader(t *testing.T) {
	schema, err := config.Schema()
	require.NoError(t, err)
	assert.JSONEq(t, "100", string(schema.Properties["maxTurns"].Default))
	resolved, err := schema.Resolve(nil)
	require.NoError(t, err)
	for text, valid := range map[string]bool{
		"{}": true, "model: openai/x": true, "profiles: {a: {model: {prices: {input: 1, output: 2}, seed: null}}}": true,
		"maxTurn: 1": false, "timeoutSecs: 0": false, "language: cobol": false, "profiles: {a: {deny: [x]}}": false,
		"model: {prices: {input: 1}}": false, "shell: {mode: x}": false, "profiles: {a: {maxCost: 1}}": false,
	} {
		var instance any
		require.NoError(t, yaml.Unmarshal([]byte(text), &instance))
		assert.Equal(t, valid, resolved.Validate(instance) == nil, text)
		_, err := load(t, text)
		assert.Equal(t, valid, err == nil, text)
	}
}
