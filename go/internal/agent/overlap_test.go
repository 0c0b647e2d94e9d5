package agent_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/agent"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sandbox"
)

// slowServer has the tools `read`, which is marked read-only, and `write`. Each takes a while to give back its arguments.
type slowServer struct {
	mu sync.Mutex
	// most is the greatest number of calls that each tool has found under way, its own included.
	most     map[string]int
	inFlight int
}

func (tr *trial) serveSlowly(settings string) *slowServer {
	s := &slowServer{most: map[string]int{}}
	count := func(name string, change int) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.inFlight += change
		s.most[name] = max(s.most[name], s.inFlight)
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "slow"}, nil)
	for _, name := range []string{"read", "write"} {
		tool := &mcp.Tool{
			Name: name, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: name == "read"},
			InputSchema: object{"type": "object", "properties": object{"id": object{"type": "integer"}}},
		}
		server.AddTool(tool, func(_ context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			count(name, 1)
			defer count(name, -1)
			time.Sleep(400 * time.Millisecond)
			var given struct{ ID int }
			err := json.Unmarshal(call.Params.Arguments, &given)
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: fmt.Sprint(name, given.ID)}}}, err
		})
	}
	listening := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	tr.Cleanup(listening.Close)
	tr.config.MCPConfig = filepath.Join(tr.TempDir(), "mcp.json")
	require.NoError(tr, os.WriteFile(tr.config.MCPConfig, fmt.Appendf(nil, `{"mcpServers": {"slow": {"url": %q%s}}}`, listening.URL, settings), 0o600))
	return s
}

func TestEachOverlappingCallIsAskedAboutBoundedAndRecorded(t *testing.T) {
	tr := newTrial(t, submit(t, "overlap/six"), submit(t, "overlap/end"))
	server := tr.serveSlowly(`, "maxConcurrent": 3`)
	tr.config.Ask = []string{"tools"}
	options := tr.options()
	options.Approve = func(_ context.Context, request sandbox.Request) (bool, error) {
		return request.Arguments[2].Value != `{"id":2}`, nil
	}
	run, err := agent.New(t.Context(), "The task.", tr.workspace, tr.config, options)
	require.NoError(t, err)
	require.Equal(t, record.Completed, run.Work(t.Context()).Status)
	assert.Contains(t, tr.news(2)[0], "write0 write1 refused write3 write4 write5")
	assert.Equal(t, 3, server.most["write"])
	var ended []uint32
	for _, call := range heard[record.APICall](tr)[:6] {
		ended = append(ended, call.Call)
	}
	assert.Len(t, heard[record.APIBegin](tr), 6)
	assert.ElementsMatch(t, []uint32{1, 2, 3, 4, 5, 6}, ended)
}

func TestOnlyReadOnlyPlainCallsOverlap(t *testing.T) {
	tr := plainTrial(t, calling(`slow_read {"id":1}`, `slow_read {"id":2}`, `slow_read {"id":3}`, `slow_write {"id":4}`, `slow_write {"id":5}`), calling(finishing))
	server := tr.serveSlowly("")
	tr.run(record.Completed)
	assert.Equal(t, []string{"read1", "read2", "read3", "write4", "write5"}, tr.answers(2))
	assert.Equal(t, map[string]int{"read": 3, "write": 1}, server.most)
}

func TestAResumedAgentIsToldOfEachCallThatWasUnderWay(t *testing.T) {
	tr := newTrial(t, submit(t, "overlap/hang"), submit(t, "overlap/end"))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tr.hear = func(line record.Line) {
		if _, ended := line.Event.(record.APIResult); ended {
			cancel()
		}
	}
	tr.runUntil(ctx, record.Canceled)
	tr.resume(record.Completed)
	news := strings.Join(tr.news(2), "\n")
	assert.Regexp(t, `1\. gg.shell.run\("touch done"\)`, news)
	assert.Regexp(t, `had begun.*"sleep 61"(.|\n)*had begun.*"sleep 62"`, news)
}

func TestOverlappingCommandsAreBoundedAndEndWithTheirProgram(t *testing.T) {
	tr := newTrial(t, submit(t, "overlap/forty"), submit(t, "overlap/abandon"), submit(t, "overlap/end"))
	tr.run(record.Completed)
	inFlight, most := 0, 0
	for _, line := range tr.lines {
		switch event := line.Event.(type) {
		case record.APIBegin:
			inFlight++
			most = max(most, inFlight)
		case record.APICall:
			inFlight -= min(int(event.Call), 1)
		}
	}
	assert.Equal(t, []int{0, sandbox.MaxCommandsInFlight}, []int{inFlight, most})
	assert.Len(t, tr.summary.ChangedFiles, 40)
	assert.Contains(t, strings.Join(tr.news(3), "\n"), "ended with 1 call under way")
}

func TestTheRunsDeadlineEndsOverlappingCalls(t *testing.T) {
	tr := newTrial(t, submit(t, "overlap/hang"), submit(t, "overlap/end"))
	tr.config.MaxRuntimeSecs = 3
	tr.run(record.TimedOut)
	for _, command := range heard[record.Shell](tr) {
		assert.Less(t, command.DurationMs, 30_000.0)
	}
	assert.Len(t, heard[record.APIBegin](tr), 3)
}
