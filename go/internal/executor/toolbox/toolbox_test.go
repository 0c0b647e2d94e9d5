package toolbox_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/executor/toolbox"
	"example.com/gg/internal/language/toolschema"
	"example.com/gg/internal/model"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/outside/tools"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk"
)

func everything(t testing.TB, role operation.Role, servers ...*tools.Server) *toolbox.Toolbox {
	box, err := toolbox.New(operation.Grants{Capabilities: operation.Capabilities(), HasExit: true, Role: role}, servers)
	require.NoError(t, err)
	return box
}

// example is a value that fits a schema, with every property.
func example(schema *jsonschema.Schema) any {
	switch {
	case len(schema.Enum) > 0:
		return schema.Enum[0]
	case schema.Type == "array":
		return []any{example(schema.Items)}
	case schema.Type == "integer" || schema.Type == "number":
		return 1
	case schema.Type == "boolean":
		return true
	case schema.Type != "object":
		return "text"
	}
	object := map[string]any{}
	for name, property := range schema.Properties {
		object[name] = example(property)
	}
	return object
}

func TestEachOperationIsAToolOrIsLeftOut(t *testing.T) {
	box := everything(t, operation.Standard)
	offered := slices.Concat(box.Offered, everything(t, operation.Review).Offered)
	assert.ElementsMatch(t, []string{
		"docs.search", "docs.close", "docs.close_all", "views.open_text", "views.open_docs_view", "programs.history", "programs.get", "programs.rerun",
		"files.read_bytes", "files.write_bytes",
	}, toolbox.LeftOut())
	for _, row := range operation.Table {
		i := slices.IndexFunc(offered, func(tool model.Tool) bool { return tool.Name == toolbox.Name(row.ID) })
		require.Equal(t, slices.Contains(toolbox.LeftOut(), row.ID), i < 0, row.ID)
		if i < 0 {
			continue
		}
		tool := offered[i]
		assert.Regexp(t, `^[A-Z].*\.$`, tool.Description, row.ID)
		assert.NotRegexp(t, "(?i:program|python|import|raise|gg\\.[a-z])|```|`None`", tool.Description+string(tool.Parameters), row.ID)

		var schema jsonschema.Schema
		require.NoError(t, json.Unmarshal(tool.Parameters, &schema))
		for _, argument := range row.Arguments {
			if name := argument.Name; name != "code" && name != "on_use" && assert.Contains(t, schema.Properties, name, row.ID) {
				assert.NotEmpty(t, schema.Properties[name].Description, "%s %s", row.ID, name)
			}
		}
		arguments, err := json.Marshal(example(&schema))
		require.NoError(t, err)
		_, args, failure := box.Read(model.Call{Name: tool.Name, Arguments: string(arguments)})
		require.Nil(t, failure, row.ID)
		require.Len(t, args, len(sdk.MethodOf(row).Params()), row.ID)
		for n, arg := range args {
			assert.Equal(t, sdk.MethodOf(row).Params()[n], arg.Type(), row.ID)
		}
	}
}

func TestArguments(t *testing.T) {
	box := everything(t, operation.Standard)
	const keep, clear = `{"Keep":{},"Clear":null,"Set":null}`, `{"Keep":null,"Clear":{},"Set":null}`
	for _, c := range [][3]string{
		{"files_tree", "", `[null,null]`},
		{"files_tree", `{"path": null, "depth": 3.0}`, `[null,3]`},
		{"tasks_add_task", `{"id": "a", "title": "é\r\n"}`, `["a","é\r\n",null,null]`},
		{"tasks_update_task", `{"id": "a", "status": "in_progress"}`, `["a",null,` + keep + `,"in-progress"]`},
		{"tasks_update_task", `{"id": "a", "description": null}`, `["a",null,` + clear + `,null]`},
		{"tasks_update_task", `{"id": "a", "description": ""}`, `["a",null,{"Keep":null,"Clear":null,"Set":""},null]`},
		{"context_archive_thread", `{"spans": [{"from": 1, "to": 2}]}`, `[[{"From":1,"To":2}]]`},
	} {
		_, args, failure := box.Read(model.Call{Name: c[0], Arguments: c[1]})
		require.Nil(t, failure, c[1])
		var values []any
		for _, arg := range args {
			values = append(values, arg.Interface())
		}
		got, err := json.Marshal(values)
		require.NoError(t, err)
		assert.JSONEq(t, c[2], string(got), c[1])
	}
	for _, c := range [][3]string{
		{"files_tree", `{"path": `, "the arguments are not JSON: unexpected end of JSON input"},
		{"files_tree", `[1]`, "the arguments must be an object, not [1]"},
		{"files_tree", `{"dir": "a"}`, `there is no argument "dir", only ["path" "depth"]`},
		{"files_tree", `{"depth": -1}`, "depth must be a whole number from 0 to 4294967295, not -1"},
		{"files_tree", `{"depth": 1.5}`, "depth must be a whole number from 0 to 4294967295, not 1.5"},
		{"files_tree", `{"path": "` + strings.Repeat("x", sandbox.MaxSource) + `"}`, "the arguments are 1048588 bytes long, and the limit is 1048576"},
		{"files_read_file", `{}`, "the argument path is missing"},
		{"files_read_file", `{"path": null}`, "path must be a string, not null"},
		{"shell_shell", `{"command": "ls", "timeout_secs": "9"}`, `timeout_secs must be a number, not "9"`},
		{"tasks_update_task", `{"id": "a", "status": "over"}`, `status must be one of ["pending" "in_progress" "done"], not "over"`},
		{"board_update_issue", `{"id": "a", "status": "failed"}`, `status must be one of ["open" "in_progress" "done"], not "failed"`},
		{"tasks_set_blocked_by", `{"id": "a", "blocked_by": ["b", 2]}`, "blocked_by[1] must be a string, not 2"},
		{"context_archive_thread", `{"spans": [{"from": 1}]}`, "the argument spans[0].to is missing"},
		{"memories_write_memory", `{"code": "x"}`, `there is no argument "code", only ["name" "description" "body"]`},
	} {
		_, _, failure := box.Read(model.Call{Name: c[0], Arguments: c[1]})
		assert.Equal(t, &sandbox.Failure{Type: toolbox.BadArguments, Text: "Not run: " + c[2] + "."}, failure)
	}
}

func TestOutsideToolsGetNamesThatProvidersTake(t *testing.T) {
	long := strings.Repeat("n", 80)
	box := everything(t, operation.Standard,
		&tools.Server{Name: "files", Tools: []toolschema.Tool{{Name: "tree"}, {Name: "a.é"}, {Name: long + "1"}, {Name: long + "2"}}})
	names := box.Names()
	assert.Equal(t, []string{"files_tree2", "files_a__", "files_" + long[:54], "files_" + long[:54] + "2"}, names[len(names)-4:])
	row, args, failure := box.Read(model.Call{Name: "files_tree2", Arguments: `{"n": 9007199254740993}`})
	require.Nil(t, failure)
	assert.Equal(t, []string{"tools.call", "files", "tree", `{"n": 9007199254740993}`}, []string{row.ID, args[0].String(), args[1].String(), args[2].String()})
}

func TestAnOutsideToolIsOfferedAsOneObject(t *testing.T) {
	box := everything(t, operation.Standard, &tools.Server{Name: "s", Tools: []toolschema.Tool{
		{Name: "t", Description: "Does it.", InputSchema: []byte(`{"anyOf":[{"properties":{"a":{}}}]}`)},
	}})
	assert.Equal(t, model.Tool{
		Name: "s_t", Parameters: []byte(`{"type":"object","properties":{"a":{}}}`),
		Description: "Does it.\nThe arguments must also fit this schema: " + `{"anyOf": [{"properties": {"a": {}}}]}`,
	}, box.Offered[len(box.Offered)-1])
}

func TestAllOfAnOutsideResultIsWorded(t *testing.T) {
	const gif = "R0lGODlh"
	var shown []model.Image
	for reply, want := range map[string]string{
		`{}`:                 "ok",
		`{"structured":[1]}`: "[1]",
		`{"content":[{"type":"text","text":"Found one."}],"structured":{"n":9007199254740993}}`:                    "Found one.\n" + `{"n":9007199254740993}`,
		`{"content":[{"type":"text","text":"{ \"n\": 1 }"}],"structured":{"n":1}}`:                                 `{ "n": 1 }`,
		`{"content":[{"type":"text","text":"hi"}],"structured":{"result":"hi"}}`:                                   "hi",
		`{"content":[{"type":"text","text":"Got it."},{"type":"resource","resource":{"uri":"r:a","text":"one"}}]}`: "Got it.\n[resource r:a]\none",
		`{"content":[{"type":"resource","resource":{"uri":"r:a","blob":"b25l"}}]}`:                                 "[resource r:a]\none",
		`{"content":[{"type":"resource","resource":{"uri":"r:a","blob":"` + gif + `"}}]}`:                          "[resource r:a, shown]",
		`{"content":[{"type":"resource_link","uri":"r:a","name":"A"}]}`:                                            "[link to A: r:a]",
		`{"content":[{"type":"image","mimeType":"image/png","data":"` + gif + `"}]}`:                               "[image, shown]",
		`{"content":[{"type":"image","mimeType":"image/png","data":"eA=="}]}`:                                      "[image, not shown: 1 bytes of image/png]",
	} {
		assert.Equal(t, want, toolbox.Result(operation.ToolCall, reflect.ValueOf(reply), func(image model.Image) bool {
			shown = append(shown, image)
			return true
		}))
	}
	image := model.Image{MediaType: "image/gif", Data: []byte("GIF89a")}
	assert.Equal(t, []model.Image{image, image}, shown)
}

func TestEveryResultCanBeWorded(t *testing.T) {
	for _, row := range operation.Table {
		if result := sdk.MethodOf(row).Result(); result != nil {
			assert.NotEmpty(t, toolbox.Result(row, reflect.Zero(result), nil), row.ID)
		}
	}
}
