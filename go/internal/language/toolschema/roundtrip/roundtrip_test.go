// These tests run printed modules, in the arms whose unions are declared.
package roundtrip_test

import (
	"context"
	"embed"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	golang "example.com/gg/internal/arms/go"
	"example.com/gg/internal/arms/rust"
	"example.com/gg/internal/language"
	"example.com/gg/internal/language/toolschema"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/sandbox"
)

//go:embed testdata
var testdata embed.FS

// readings are what the tool `read` answers in turn, each with what the programs print for it.
var readings = []struct{ structured, printed string }{
	{`{"count": 9007199254740993, "note": "n", "Count": 1}`, "9007199254740993 true"},
	{`{"count": 2.0, "note": null, "shapes": [{"side": 1}, {"radius": 1}, {"other": 1}]}`, "2 false square circle circle"},
	{`{"Count": 1}`, "edges/read: `count` in the result is missing"},
	{`{"count": 1.5}`, "edges/read: `count` in the result must be an integer of 64 bits, but is 1.5"},
	{`{"count": 1, "shapes": [{}, 7]}`, "edges/read: `shapes/1` in the result must be CircleOrSquare, but is 7"},
	{`[]`, "edges/read: the result must be an object, but is []"},
	{``, "edges/read: the result has no structured value, though the tool declares one"},
}

func TestArgumentsAndResultsAreConvertedExactly(t *testing.T) {
	const refused = "call failed with invalid-argument: edges/send: "
	for _, c := range []struct {
		arm     language.Arm
		printed []string
	}{
		{rust.New(), []string{refused + "`weights/1` in the arguments must be finite, but is NaN"}},
		{golang.New(), []string{
			refused + "`weights/1` in the arguments cannot be sent: json: unsupported value: NaN",
			refused + "`mode` in the arguments must be one of [\"fast\"], but is \"slow\"",
			refused + "`id` in the arguments must have one field of StringOrInteger2 set, but has 0",
			refused + "`tags/0` in the arguments must be UTF-8",
		}},
	} {
		t.Run(c.arm.Descriptor().ID, func(t *testing.T) {
			t.Parallel()
			var sent []string
			left := readings
			logs := run(t, c.arm, func(_ context.Context, _, tool, arguments string) (string, error) {
				structured := ""
				switch {
				case tool == "send":
					sent = append(sent, arguments)
				case len(left) == 0:
					return "", apierror.New(apierror.NotFound, "no more")
				default:
					structured, left = left[0].structured, left[1:]
				}
				if structured != "" {
					structured = `, "structured": ` + structured
				}
				return `{"text": "", "content": []` + structured + "}", nil
			})
			assert.Equal(t, []string{`{"owner":null,"page":0,"tags":[]}`, `{"":false,"a,\"` + "`" + `":true,"weights":[2,0.5]}`}, sent)
			for _, reading := range readings {
				c.printed = append(c.printed, reading.printed)
			}
			assert.Equal(t, c.printed, logs)
		})
	}
}

// run prints the tools for an arm, and returns what the arm's program logs.
func run(t *testing.T, arm language.Arm, answer operation.ToolFunc) []string {
	read := func(name string) []byte {
		data, err := testdata.ReadFile("testdata/" + name)
		require.NoError(t, err)
		return data
	}
	var tools []toolschema.Tool
	require.NoError(t, json.Unmarshal(read("tools.json"), &tools))
	printer, extension := arm.(language.ToolPrinter), arm.Descriptor().Extensions[0]
	source, err := printer.PrintTools(toolschema.Build("edges", "", tools, printer.ToolNaming()))
	require.NoError(t, err)

	box, err := sandbox.New(sandbox.Options{
		Language: language.Register(arm, language.Parts{}), Workspace: t.TempDir(), Grants: operation.Grants{Capabilities: operation.Capabilities()},
	})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, box.Close()) })
	box.Bind(answer)
	built, refusal, err := box.PrepareModule(t.Context(), language.Module{Key: "edges", Extension: extension, Source: source})
	require.NoError(t, err)
	require.Nil(t, refusal)
	outcome, err := box.RunJob(t.Context(), sandbox.Job{Source: string(read("program" + extension)), Modules: []*language.BuiltModule{built}})
	require.NoError(t, err)
	require.Nil(t, outcome.Failure)
	return outcome.Logs
}
