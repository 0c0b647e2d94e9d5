package gates_test

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
	"example.com/gg/internal/language/toolschema"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/outside/tools"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sandbox"
)

var printTools = flag.String("print-tools", "", "a folder to write each arm's printed module into")

// awkward is both the server's name and its module's key.
const awkward = "awkward"

// toolCall is a call that must arrive, and its reply.
type toolCall struct {
	Tool        string
	Arguments   any
	Text, Error string
	Structured  json.RawMessage
}

func toolFixture[T any](t *testing.T, name string) (items []T) {
	require.NoError(t, json.Unmarshal([]byte(gates.Read(t, filepath.Join("testdata", "tools", name))), &items))
	return items
}

// toolRig is an agent with the awkward server's module built.
type toolRig struct {
	arm    *language.Registered
	box    *sandbox.Sandbox
	model  *toolschema.Module
	module *language.BuiltModule
	server *tools.Server
}

// newToolRig lets plant change the model before it is printed.
func newToolRig(t *testing.T, arm *language.Registered, plant func(*toolschema.Module)) *toolRig {
	printer, ok := arm.Arm.(language.ToolPrinter)
	require.True(t, ok, "the arm is no language.ToolPrinter")
	rig := &toolRig{arm: arm, box: gates.Open(t, sandbox.Options{Language: arm})}
	rig.server = &tools.Server{Name: awkward, Tools: toolFixture[toolschema.Tool](t, "awkward.json")}
	rig.box.Bind(operation.ToolFunc(tools.Caller([]*tools.Server{rig.server})))

	rig.model = toolschema.Build(awkward, "Awkward */ tools \"\"\" \\", rig.server.Tools, printer.ToolNaming())
	plant(rig.model)
	source, err := printer.PrintTools(rig.model)
	require.NoError(t, err)
	module := language.Module{Key: awkward, Extension: arm.Modules.Extensions[0], Source: source}
	if *printTools != "" {
		require.NoError(t, os.MkdirAll(*printTools, 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(*printTools, module.File()), []byte(source), 0o644))
	}
	rig.module = gates.Load(t, rig.box, module)
	return rig
}

// run answers a program's calls from the script, and returns how they differ from it.
func (r *toolRig) run(t *testing.T, source string, script []toolCall) (*sandbox.Outcome, error) {
	var problems gates.Problems
	r.server.Call = func(_ context.Context, tool string, arguments json.RawMessage) (tools.Reply, error) {
		if len(script) == 0 {
			problems.Addf("a call too many arrived: %s with %s", tool, arguments)
			return tools.Reply{}, nil
		}
		want := script[0]
		script = script[1:]
		var got any
		if err := json.Unmarshal(arguments, &got); err != nil || tool != want.Tool || !reflect.DeepEqual(got, want.Arguments) {
			wanted, _ := json.Marshal(want.Arguments)
			problems.Addf("%s arrived with %s, not %s with %s", tool, arguments, want.Tool, wanted)
		}
		return tools.Reply{Text: want.Text + want.Error, Structured: want.Structured, IsError: want.Error != ""}, nil
	}
	outcome, err := r.box.RunJob(t.Context(), sandbox.Job{Source: source, Modules: []*language.BuiltModule{r.module}})
	require.NoError(t, err)
	if len(script) > 0 {
		problems.Addf("%d calls never arrived, the first being %s", len(script), script[0].Tool)
	}
	return outcome, problems.Err()
}

// calls checks what each call sends, and what the program makes of the replies.
func (r *toolRig) calls(t *testing.T, source string) error {
	outcome, err := r.run(t, source, toolFixture[toolCall](t, "calls.json"))
	problems := gates.Problems{gates.Failed(outcome, nil), err}
	shown := map[string]string{}
	for _, view := range r.box.Views().EndTurn().Opened {
		shown[view.Label] = view.Body
	}
	for label, want := range map[string]string{"sum": "3.5", "note": "big", "text": "é \"q\"\n😀", "mode": "yes", "leaf": "z"} {
		if shown[label] != want {
			problems.Addf("the view %s shows %q, not %q", label, shown[label], want)
		}
	}
	if !strings.Contains(shown["caught"], "the printer is on fire") {
		problems.Addf("the error that was caught says %q", shown["caught"])
	}
	return problems.Err()
}

// fails checks a program against its expectation.
func (r *toolRig) fails(t *testing.T, source string, script ...toolCall) error {
	var arrived error
	reported := gates.ReportsAsExpected(t, r.arm, source, func(source string) (outcome *sandbox.Outcome) {
		outcome, arrived = r.run(t, source, script)
		return outcome
	})
	return errors.Join(reported, arrived)
}

func (r *toolRig) wrongArgument(t *testing.T, source string) error {
	if want := gates.Expect(t, source); r.arm.Checker != "" && !gates.Rejected(want.Type) {
		return fmt.Errorf("an arm with a checker must reject it, not end in %s", want.Type)
	}
	return r.fails(t, source)
}

func (r *toolRig) raised(t *testing.T, source string) error {
	if want := gates.Expect(t, source); want.Type != sandbox.ProgramAPIError || want.Line < 2 {
		return fmt.Errorf("it must expect %s below line 1", sandbox.ProgramAPIError)
	}
	script := toolFixture[toolCall](t, "calls.json")
	return r.fails(t, source, script[len(script)-1])
}

// exact has a program hand one tool's result to another, with integers that a float would round.
func (r *toolRig) exact(t *testing.T, source string) error {
	const ids = `{"id":9007199254740993,"raw":[-9007199254740995]}`
	var sent json.RawMessage
	r.server.Call = func(_ context.Context, _ string, arguments json.RawMessage) (tools.Reply, error) {
		sent = arguments
		return tools.Reply{Structured: json.RawMessage(ids)}, nil
	}
	if err := gates.Failed(r.box.RunJob(t.Context(), sandbox.Job{Source: source, Modules: []*language.BuiltModule{r.module}})); err != nil {
		return err
	}
	if got := strings.ReplaceAll(string(sent), " ", ""); got != ids {
		return fmt.Errorf("%s came back as %s", ids, got)
	}
	return nil
}

// further has a program send and get properties that a schema invites and does not list.
func (r *toolRig) further(t *testing.T, source string) error {
	const note = `{"title":"a","x-seen":[1]}`
	outcome, err := r.run(t, source, []toolCall{
		{Tool: "annotate", Arguments: map[string]any{"id": 1.0}, Structured: json.RawMessage(`{"note":` + note + `,"owner":"me"}`)},
		{
			Tool: "annotate", Structured: json.RawMessage(`{"note":` + note + `}`),
			Arguments: map[string]any{"id": 2.0, "note": map[string]any{"title": "a", "x-seen": []any{1.0}}, "x-owner": "me"},
		},
	})
	return errors.Join(gates.Failed(outcome, nil), err)
}

// documented checks that a search could find each tool by the start of its own description.
func (r *toolRig) documented() error {
	var problems gates.Problems
	for i, function := range r.model.Functions {
		start, _, _ := strings.Cut(r.server.Tools[i].Description, "*/")
		if !slices.ContainsFunc(r.module.Exports, func(export language.Export) bool {
			return export.Name == function.ID && export.Kind == language.ExportFunction && strings.Contains(export.Comment, start)
		}) {
			problems.Addf("no function %s is exported with the comment %q", function.ID, start)
		}
	}
	return problems.Err()
}

func TestPrintedToolsAreCalledWithTheirOwnJSON(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		t.Parallel()
		rig := newToolRig(t, arm, func(*toolschema.Module) {})
		assert.NoError(t, rig.documented())
		assert.NoError(t, rig.calls(t, gates.Program(t, arm, "tools/calls")), "calls")
		assert.NoError(t, rig.wrongArgument(t, gates.Program(t, arm, "tools/wrong_argument")), "wrong_argument")
		assert.NoError(t, rig.raised(t, gates.Program(t, arm, "tools/raised")), "raised")
		assert.NoError(t, rig.further(t, gates.Program(t, arm, "tools/further")), "further")
		assert.NoError(t, rig.exact(t, gates.Program(t, arm, "tools/exact")), "exact")
	})
}

// The judge is the same for every arm, so one that compiles nothing will do.
func TestTheGateCatchesPlantedFaults(t *testing.T) {
	arms := registry.All()
	arm := arms[max(0, slices.IndexFunc(arms, func(arm *language.Registered) bool { return arm.Checker == "" }))]
	t.Run(arm.ID, func(t *testing.T) {
		rig := newToolRig(t, arm, func(model *toolschema.Module) {
			for _, function := range model.Functions {
				function.Doc = ""
				if function.Wire == "files.read" {
					function.Parameters[0].Wire = "respelt"
				}
			}
		})
		calls, raised := gates.Program(t, arm, "tools/calls"), gates.Program(t, arm, "tools/raised")
		assert.ErrorContains(t, rig.documented(), "Adds two numbers.")
		problems := rig.calls(t, strings.ReplaceAll(calls, `"leaf"`, `"other"`))
		assert.ErrorContains(t, problems, "respelt")
		assert.ErrorContains(t, problems, "the view leaf")
		assert.ErrorContains(t, rig.fails(t, raised), "a call too many")
		assert.ErrorContains(t, gates.ReportsAsExpected(t, arm, raised, func(source string) *sandbox.Outcome {
			outcome, _ := rig.run(t, "\n"+source, []toolCall{{Error: "the printer is on fire"}})
			return outcome
		}), "located at")
	})
}
