// Package tests holds the Go client's tests, whose libraries its module need then not name.
package tests

import (
	"context"
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/bazelbuild/rules_go/go/runfiles"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg.git/clients/go/sandbox"
)

type none struct{}

func start(t *testing.T) *sandbox.Runtime {
	binary, err := runfiles.Rlocation(os.Getenv("GG"))
	require.NoError(t, err)
	runtime, err := sandbox.Start(binary)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, runtime.Close()) })
	return runtime
}

func open(t *testing.T, options sandbox.Options, tools ...sandbox.Tool) *sandbox.Sandbox {
	if options.Runtime == nil {
		options.Runtime = start(t)
	}
	options.Language, options.Workspace = "python", t.TempDir()
	options.Libraries = append(options.Libraries, sandbox.Library{Name: "host", Tools: tools})
	box, err := sandbox.Open(t.Context(), options)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, box.Close()) })
	return box
}

func run(t *testing.T, box *sandbox.Sandbox, line string) *sandbox.Result {
	result, err := box.Run(t.Context(), "import gg\nfrom lib import host\n"+line)
	require.NoError(t, err)
	return result
}

func TestToolsAndDocumentation(t *testing.T) {
	type order struct {
		ID    uint64   `json:"id"`
		Items []string `json:"items"`
	}
	abandoned := make(chan none)
	stall := sandbox.NewTool("stall", "", func(ctx context.Context, _ none) (none, error) {
		<-ctx.Done()
		close(abandoned)
		return none{}, ctx.Err()
	})
	box := open(t, sandbox.Options{Libraries: []sandbox.Library{{Name: "slow", Timeout: 200 * time.Millisecond, Tools: []sandbox.Tool{stall}}}},
		sandbox.NewTool("next", "Gives the next order.", func(_ context.Context, o order) (order, error) { return order{ID: o.ID + 1}, nil }),
		sandbox.NewTool("fails", "", func(context.Context, none) (int, error) { return 0, errors.New("sold out") }),
		sandbox.NewTool("panics", "", func(context.Context, none) (int, error) { panic("dropped it") }),
		sandbox.NewTool("huge", "", func(context.Context, none) (string, error) { return strings.Repeat("x", 17<<20), nil }),
	)
	assert.Equal(t, []string{"{'id': 9007199254740993, 'items': []}"}, run(t, box, "print(host.next(2**53, []))").Logs)
	for name, words := range map[string]string{"fails": "sold out", "panics": "dropped it", "huge": "16 MiB"} {
		result := run(t, box, "host."+name+"()")
		assert.Contains(t, result.Text, words)
		assert.Equal(t, 3, result.Location.Line)
	}
	assert.False(t, run(t, box, "from lib import slow\nslow.stall()").OK)
	<-abandoned

	page, err := box.SearchDocs(t.Context(), sandbox.DocsQuery{Text: "next order"})
	require.NoError(t, err)
	entry, err := box.ReadDocs(t.Context(), page.Hits[0].Key)
	require.NoError(t, err)
	assert.Contains(t, entry, "Gives the next order.")
	guide, err := box.Guide(t.Context())
	require.NoError(t, err)
	assert.Contains(t, guide, "panics")
}

func TestApproval(t *testing.T) {
	broken := errors.New("nobody is there")
	box := open(t, sandbox.Options{Ask: []string{"write-file"}, Approve: func(_ context.Context, r sandbox.ApprovalRequest) (bool, error) {
		return r.Arguments["path"] == "yes", map[string]error{"broken": broken}[r.Arguments["path"]]
	}})
	assert.True(t, run(t, box, "gg.files.write_file('yes', '')").OK)
	assert.Contains(t, run(t, box, "gg.files.write_file('no', '')").Error, "did not approve")
	_, err := box.Run(t.Context(), "import gg\ngg.files.write_file('broken', '')")
	assert.ErrorIs(t, err, broken)
}

func TestWhatStopsAProgramIsItsError(t *testing.T) {
	runtime := start(t)
	for _, want := range []error{context.Canceled, sandbox.ErrClosed, sandbox.ErrExited} {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var box *sandbox.Sandbox
		stop := map[error]func(){
			context.Canceled:  cancel,
			sandbox.ErrClosed: func() { _ = box.Close() },
			sandbox.ErrExited: func() { _ = syscall.Kill(runtime.Pid(), syscall.SIGKILL) },
		}[want]
		box = open(t, sandbox.Options{Runtime: runtime, Timeout: time.Hour}, sandbox.NewTool("began", "", func(context.Context, none) (none, error) {
			go stop()
			return none{}, nil
		}))
		_, err := box.Run(ctx, "from lib import host\nhost.began()\nwhile True: pass")
		assert.ErrorIs(t, err, want)
	}
}

func TestWhatIsWrongIsRefused(t *testing.T) {
	runtime := start(t)
	channel := sandbox.NewTool("channel", "", func(context.Context, none) (chan int, error) { return nil, nil })
	for words, options := range map[string]sandbox.Options{
		"cobol":   {Language: "cobol"},
		"Approve": {Ask: []string{"shell"}},
		"channel": {Libraries: []sandbox.Library{{Name: "host", Tools: []sandbox.Tool{channel}}}},
	} {
		options.Runtime = runtime
		_, err := sandbox.Open(t.Context(), options)
		assert.ErrorAs(t, err, new(*sandbox.UsageError))
		assert.ErrorContains(t, err, words)
	}
}
