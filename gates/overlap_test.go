package gates_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
	"example.com/gg/internal/language/toolschema"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/outside/tools"
	"example.com/gg/internal/sandbox"
)

// orders is an agent with the module `srv`. Its one tool fails for the id 7, and otherwise gives ten times the id.
type orders struct {
	*testing.T
	arm    *language.Registered
	box    *sandbox.Sandbox
	server *tools.Server
	module *language.BuiltModule
	// delay comes before each answer.
	delay func(context.Context)
}

func eachOrders(t *testing.T, test func(*orders)) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		o := &orders{T: t, arm: arm, box: gates.Open(t, sandbox.Options{Language: arm}), delay: func(context.Context) {}}
		server := &tools.Server{Name: "srv", Call: o.answer, Tools: []toolschema.Tool{{
			Name:         "get_order",
			InputSchema:  json.RawMessage(`{"type":"object","properties":{"id":{"type":"integer"}},"required":["id"]}`),
			OutputSchema: json.RawMessage(`{"type":"object","properties":{"total":{"type":"integer"}},"required":["total"]}`),
		}}}
		o.box.Bind(operation.ToolFunc(tools.Caller([]*tools.Server{server})))
		o.server = server
		printer := arm.Arm.(language.ToolPrinter)
		source, err := printer.PrintTools(toolschema.Build("srv", "", server.Tools, printer.ToolNaming()))
		require.NoError(t, err)
		o.module = gates.Load(t, o.box, language.Module{Key: "srv", Extension: arm.Modules.Extensions[0], Source: source})
		test(o)
	})
}

func (o *orders) answer(ctx context.Context, _ string, arguments json.RawMessage) (tools.Reply, error) {
	var given struct{ ID int }
	err := json.Unmarshal(arguments, &given)
	if o.delay(ctx); given.ID == 7 {
		err = errors.New("no such order")
	}
	return tools.Reply{Structured: fmt.Appendf(nil, `{"total":%d}`, 10*given.ID)}, errors.Join(err, ctx.Err())
}

func (o *orders) run(source string) *sandbox.Outcome {
	outcome, err := o.box.RunJob(o.Context(), sandbox.Job{Source: source, Modules: []*language.BuiltModule{o.module}})
	require.NoError(o, err)
	return outcome
}

func (o *orders) program(name string) string { return gates.Program(o.T, o.arm, "overlap/"+name) }

func TestCallsOfToolsOverlap(t *testing.T) {
	eachOrders(t, func(o *orders) {
		// No call is answered until the server has as many as it takes.
		var inFlight atomic.Int32
		full := make(chan struct{})
		fill := sync.OnceFunc(func() { close(full) })
		o.delay = func(ctx context.Context) {
			now := inFlight.Add(1)
			defer inFlight.Add(-1)
			if assert.LessOrEqual(o, now, int32(tools.DefaultConcurrent)); now == tools.DefaultConcurrent {
				time.AfterFunc(50*time.Millisecond, fill)
			}
			select {
			case <-full:
			case <-ctx.Done():
				fill()
			}
		}
		var want []string
		for id := range 48 {
			want = append(want, fmt.Sprint(10*id))
		}
		want[7] = "failed"
		outcome := o.run(o.program("tools"))
		require.NoError(o, gates.Failed(outcome, nil))
		assert.NoError(o, gates.Shows(o.box, map[string]string{"totals": strings.Join(want, " ")}))
		assert.Equal(o, 49, outcome.Calls)

		assert.NoError(o, gates.ReportsAsExpected(o.T, o.arm, o.program("raised"), o.run))

		o.delay = func(ctx context.Context) { <-ctx.Done() }
		outcome = o.run(o.program("abandoned"))
		assert.Contains(o, strings.Join(outcome.Notices, ""), "ended with 1 call under way")
	})
}

func TestCommandsOverlap(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		// Neither ends until the other has begun.
		source := strings.NewReplacer(
			"FIRST", "touch a; until test -e b; do sleep 0.01; done; sleep 0.05; echo one",
			"SECOND", "touch b; until test -e a; do sleep 0.01; done; echo two",
		).Replace(gates.Program(t, arm, "overlap/commands"))
		box := gates.Open(t, sandbox.Options{Language: arm})
		require.NoError(t, gates.Failed(box.Run(t.Context(), source)))
		assert.NoError(t, gates.Shows(box, map[string]string{"outputs": "one\ntwo\n"}))
	})
}

func TestAToolModulesBuildIsKeptForLaterLaunches(t *testing.T) {
	caches := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", caches)
	t.Run("arms", func(t *testing.T) {
		eachOrders(t, func(o *orders) {
			if o.arm.Guest != nil {
				return
			}
			module, want := o.module.Module, o.module.Exports
			module.Lasting = true
			launch := func() (built bool) {
				o.box = gates.Open(o.T, sandbox.Options{Language: o.arm})
				o.box.Bind(operation.ToolFunc(tools.Caller([]*tools.Server{o.server})))
				o.module = gates.Load(o.T, o.box, module)
				assert.Equal(o, want, o.module.Exports)
				outcome := o.run(o.program("tools"))
				require.Nil(o, outcome.Failure)
				assert.Greater(o, outcome.Calls, 48)

				var workspace language.Workspace
				defer workspace.Close()
				ctx := language.NewContext(o.Context(), &workspace)
				ctx.Observe = func(string, time.Duration) { built = true }
				_, err := o.arm.Arm.PrepareModule(ctx, module)
				require.NoError(o, err)
				return built
			}
			assert.False(o, launch())
			assert.False(o, launch())
		})
	})
	kept, err := filepath.Glob(caches + "/gg/modules/*")
	require.NoError(t, err)
	for _, path := range kept {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		data[len(data)/2]++
		require.NoError(t, os.WriteFile(path, data, 0o600))
	}
	t.Run("damaged", func(t *testing.T) {
		eachOrders(t, func(o *orders) {
			module := o.module.Module
			module.Lasting = true
			o.module = gates.Load(o.T, o.box, module)
			assert.Nil(o, o.run(o.program("tools")).Failure)
		})
	})
}
