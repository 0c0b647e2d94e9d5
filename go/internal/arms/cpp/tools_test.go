package cpp

import (
	"context"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/toolschema"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/sandbox"
)

func jsonValues(depth int) *rapid.Generator[any] {
	kinds := []*rapid.Generator[any]{
		rapid.Just[any](nil), rapid.Bool().AsAny(), rapid.Int64().AsAny(), rapid.Float64().AsAny(), rapid.String().AsAny(),
	}
	if depth > 0 {
		inner := jsonValues(depth - 1)
		kinds = append(kinds, rapid.SliceOfN(inner, 0, 4).AsAny(), rapid.MapOfN(rapid.String(), inner, 0, 4).AsAny())
	}
	return rapid.OneOf(kinds...)
}

// The tool mirror returns its arguments, answer returns its one argument, and samples returns seeded JSON values.
func TestValuesCrossToAToolAndBack(t *testing.T) {
	t.Parallel()
	schema, err := os.ReadFile("testdata/tools/mirror.json")
	require.NoError(t, err)
	source, err := arm{}.PrintTools(toolschema.Build("m", "", []toolschema.Tool{
		{Name: "mirror", Description: "Returns its arguments.", InputSchema: schema, OutputSchema: schema},
		{Name: "answer", InputSchema: []byte(`{"type": "object", "properties": {"with": {}}, "required": ["with"]}`), OutputSchema: schema},
		{Name: "samples", InputSchema: []byte(`{"type": "object"}`)},
	}, arm{}.ToolNaming()))
	require.NoError(t, err)

	samples := make([]json.RawMessage, 100)
	for seed := range samples {
		samples[seed], err = json.Marshal(jsonValues(3).Example(seed))
		require.NoError(t, err)
	}
	var sent []string
	box, err := sandbox.New(sandbox.Options{
		Language: language.Register(New(), language.Parts{}), Workspace: t.TempDir(),
		Grants: operation.Grants{Capabilities: []operation.Capability{operation.Tools}},
	})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, box.Close()) })
	box.Bind(operation.ToolFunc(func(_ context.Context, _, tool, arguments string) (string, error) {
		reply := map[string]any{"text": "", "content": []any{}}
		switch tool {
		case "mirror":
			sent, reply["structured"] = append(sent, arguments), json.RawMessage(arguments)
		case "samples":
			reply["content"] = samples
		case "answer":
			if with := strings.TrimSuffix(strings.TrimPrefix(arguments, `{"with":`), "}"); with != "null" {
				reply["structured"] = json.RawMessage(with)
			}
		}
		text, err := json.Marshal(reply)
		return string(text), err
	}))

	built, failure, err := box.PrepareModule(t.Context(), language.Module{Key: "m", Extension: ".hpp", Source: source})
	require.NoError(t, err)
	require.Nil(t, failure, source)
	exports := map[string]language.Export{}
	for _, export := range built.Exports {
		exports[export.Name] = export
		assert.False(t, strings.HasPrefix(export.Name, "_"), export.Name)
	}
	assert.Equal(t, "Returns its arguments.\n\noptions: Has the name of the struct's parameter.", exports["mirror"].Comment)
	assert.Equal(t, "Reply samples();", exports["samples"].Declaration)
	assert.Contains(t, exports["Json"].Comment, "j.dump()")

	outcome, err := box.RunJob(t.Context(), sandbox.Job{Source: program(t, "tools/mirror"), Modules: []*language.BuiltModule{built}})
	require.NoError(t, err)
	require.Nil(t, outcome.Failure)
	assert.Len(t, outcome.Stages, 3, "a second compile means that the module does not work beside the header module")

	require.Len(t, sent, 2+len(samples))
	assert.JSONEq(t, `{"options": "o", "limit": null, "title": "t", "flags": [true, false]}`, sent[0])
	assert.JSONEq(t, `{"options": "o", "level": "a\u0000b", "shapes": [{"side": 2}, {"radius": 0.5}],
		"term": {"left": {"left": 4}, "named": {"k": {}}}}`, sent[1])
	refusals := []string{
		"options must be UTF-8, but is not at byte offset 0",
		"any holds a number that is not finite",
		"level holds a number that is none of its enum's values",
		`the reply of answer does not fit its output schema: result.flags[1] must be a boolean, but is "no"`,
		"the reply of answer does not fit its output schema: result.options is missing",
		"the reply of answer has no structured value, though the tool has an output schema",
	}
	require.Len(t, outcome.Logs, len(refusals)+len(samples))
	assert.Equal(t, refusals, outcome.Logs[:len(refusals)])
	for i, sample := range samples {
		assert.JSONEq(t, string(sample), outcome.Logs[len(refusals)+i])
	}
}

func (a *agent) loadTools(tools ...toolschema.Tool) *language.BuiltModule {
	source, err := arm{}.PrintTools(toolschema.Build("m", "", tools, arm{}.ToolNaming()))
	require.NoError(a, err)
	return a.load("m", source)
}

func TestImportingToolsIncludesTheirHeaderAndNoOther(t *testing.T) {
	a := newAgent(t)
	a.loadTools(toolschema.Tool{Name: "ping"})
	_, err := a.prepare("use_tools")
	require.NoError(t, err)
	assert.Equal(t, []string{"compile", "link", "componentize"}, a.stages)

	_, err = a.prepare("overreach_tools")
	assert.Regexp(t, `(?s)main.cpp:4:\d+: error: [^\n]*'cout'.*main.cpp:5:\d+: error: `, a.refused(err, language.Compile).Message)
}

func TestAServerMayHaveNoTools(t *testing.T) {
	assert.Len(t, newAgent(t).loadTools().Exports, 2, "Json and Reply")
}
