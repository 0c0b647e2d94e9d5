package gg_test

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
)

func open(t *testing.T, language string, libraries ...gg.Library) *gg.Sandbox {
	sandbox, err := gg.NewSandbox(gg.Options{Language: language, Workspace: t.TempDir(), Libraries: libraries})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, sandbox.Close()) })
	return sandbox
}

func host(tools ...gg.Tool) gg.Library { return gg.Library{Name: "host", Tools: tools} }

const importHost = "import * as host from 'lib:host';\n"

func runScript(t *testing.T, sandbox *gg.Sandbox, script string) *gg.Result {
	result, err := sandbox.Run(t.Context(), importHost+script)
	require.NoError(t, err)
	return result
}

type Node struct {
	Label    string `json:"label"`
	Children []Node `json:"children"`
}

func TestGoTypesAreChecked(t *testing.T) {
	grow := func(_ context.Context, in struct{ Seed Node }) (Node, error) {
		return Node{Label: "top", Children: []Node{in.Seed, {Label: "é"}}}, nil
	}
	sandbox := open(t, "typescript", host(gg.NewTool("grow", "Puts a tree under a new root.", grow)))
	const call = "const tree: host.Node = host.grow({ Seed: { label: %s, children: [] } });\n"
	result := runScript(t, sandbox, fmt.Sprintf(call, "'a'")+"console.log(tree.children.map(c => c.label + c.children.length).join())")
	assert.Equal(t, []string{"a0,é0"}, result.Logs, result.Error)

	result = runScript(t, sandbox, fmt.Sprintf(call, "1"))
	assert.Contains(t, result.Error, "TS2322")
	assert.Zero(t, result.APICalls)
}

func TestAToolsFailureIsTheProgramsError(t *testing.T) {
	type none struct{}
	library := host(
		gg.NewTool("forecast", "", forecast),
		gg.NewTool("panics", "", func(context.Context, none) (int, error) { panic("out of ink") }),
		gg.NewTool("small", "", func(context.Context, struct{ N uint8 }) (int, error) { return 0, nil }),
		gg.Tool{
			Name: "lies", OutputSchema: json.RawMessage(`{"type":"integer"}`),
			Call: func(context.Context, json.RawMessage) (json.RawMessage, error) { return json.RawMessage(`"one"`), nil },
		},
	)
	sandbox := open(t, "javascript", library)
	for script, want := range map[string]string{
		"host.forecast({ city: 'Lima' })": "no station in Lima",
		"host.panics()":                   "out of ink",
		"host.small({ N: 300 })":          "The arguments of small do not fit",
		"host.lies()":                     "the result of lies does not fit",
	} {
		result := runScript(t, sandbox, script)
		assert.Equal(t, "program_api_error", result.ErrorType, result.Error)
		assert.Contains(t, result.Error, want)
		require.NotNil(t, result.Location)
		assert.Equal(t, 2, result.Location.Line)
	}
}

func TestBadLibrariesAreAllListed(t *testing.T) {
	good := gg.NewTool("forecast", "", forecast)
	options := gg.Options{Libraries: []gg.Library{{}, host(), host(
		good, good, gg.Tool{Name: "empty"},
		gg.NewTool("scalar", "", func(context.Context, int) (int, error) { return 0, nil }),
		gg.NewTool("channel", "", func(context.Context, Query) (struct{ Done chan int }, error) { panic(nil) }),
		gg.Tool{Name: "broken", InputSchema: json.RawMessage("{"), Call: good.Call},
	)}}
	_, err := gg.NewSandbox(options)
	require.ErrorAs(t, err, new(*gg.UsageError))
	for _, want := range []string{
		"a library has no name", `two libraries are named "host"`, `"forecast": another tool has this name`,
		`"empty": it has no function`, "must be a struct, not int", "field Done: JSON cannot hold chan int",
		`"broken": its input schema is invalid`,
	} {
		assert.ErrorContains(t, err, want)
	}
}

// stall is a tool that says when it has been called, and then ignores its context.
func stall(t *testing.T) (gg.Tool, <-chan context.Context) {
	called := make(chan context.Context, 1)
	return gg.NewTool("stall", "", func(ctx context.Context, _ struct{}) (bool, error) {
		called <- ctx
		<-t.Context().Done()
		return true, nil
	}), called
}

func TestAToolThatHangsTimesOut(t *testing.T) {
	tool, _ := stall(t)
	library := host(tool)
	library.Timeout = 20 * time.Millisecond
	result := runScript(t, open(t, "javascript", library), "host.stall()")
	assert.Equal(t, "program_api_error", result.ErrorType, result.Error)
	assert.Contains(t, result.Error, "20ms")
}

func TestCancelAndClose(t *testing.T) {
	tool, called := stall(t)
	sandbox := open(t, "javascript", host(tool))
	ended := make(chan error)
	start := func(ctx context.Context) {
		_, err := sandbox.Run(ctx, importHost+"host.stall()")
		ended <- err
	}
	type key struct{}
	ctx, cancel := context.WithCancel(context.WithValue(t.Context(), key{}, "the caller's"))
	defer cancel()
	go start(ctx)
	toolCtx := <-called
	assert.Equal(t, "the caller's", toolCtx.Value(key{}))

	waiting, giveUp := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer giveUp()
	go start(waiting)
	require.ErrorIs(t, <-ended, context.DeadlineExceeded)

	cancel()
	require.ErrorIs(t, <-ended, context.Canceled)
	<-toolCtx.Done()
	assert.True(t, runScript(t, sandbox, "").OK)

	go start(t.Context())
	<-called
	require.NoError(t, sandbox.Close())
	require.ErrorIs(t, <-ended, gg.ErrClosed)
	_, err := sandbox.Run(t.Context(), "1")
	require.ErrorIs(t, err, gg.ErrClosed)
}

// Each call waits for one from the other sandbox, so the two must run side by side.
func TestConcurrentUse(t *testing.T) {
	meeting := make(chan struct{})
	library := host(gg.NewTool("double", "", func(ctx context.Context, in struct{ N int }) (int, error) {
		select {
		case meeting <- struct{}{}:
		case <-meeting:
		case <-ctx.Done():
		}
		return 2 * in.N, ctx.Err()
	}))
	sandboxes := []*gg.Sandbox{open(t, "javascript", library), open(t, "javascript", library)}
	var all sync.WaitGroup
	for n := range 12 {
		all.Go(func() {
			result, err := sandboxes[n%2].Run(t.Context(), fmt.Sprintf("%sconsole.log(host.double({ N: %d }))", importHost, n))
			if assert.NoError(t, err) {
				assert.Equal(t, []string{fmt.Sprint(2 * n)}, result.Logs, result.Error)
			}
		})
	}
	all.Wait()
}

func TestIntegersCrossAGoFunctionExactly(t *testing.T) {
	type ids struct {
		Signed   int64  `json:"signed"`
		Unsigned uint64 `json:"unsigned"`
		Loose    []any  `json:"loose"`
	}
	var got ids
	echo := gg.NewTool("echo", "", func(_ context.Context, in ids) (ids, error) { got = in; return in, nil })
	result, err := open(t, "python", host(echo)).Run(t.Context(),
		"from lib import host\nprint(host.echo(signed=2**53 + 1, unsigned=2**64 - 1, loose=[1, 2**64 - 1]))")
	require.NoError(t, err)
	assert.Equal(t, ids{1<<53 + 1, 1<<64 - 1, []any{1.0, json.Number("18446744073709551615")}}, got)
	assert.Equal(t, []string{"{'signed': 9007199254740993, 'unsigned': 18446744073709551615, 'loose': [1, 18446744073709551615]}"}, result.Logs, result.Error)
}
