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
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/agent"
	"example.com/gg/internal/config"
	"example.com/gg/internal/executor/prompt"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/outside/mcpclient/oauth"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sandbox"
)

type object = map[string]any

// erp is a made-up MCP server on loopback. Each of its tools returns the same rows.
type erp struct {
	// file names it, as mcpConfig.
	file  string
	tools []*mcp.Tool
	// result is the rows as JSON, and late the ids that the program tools/filter must find in them.
	result []byte
	late   string
}

func serveERP(t testing.TB, tools, rows int) (e erp) {
	var all []object
	var late []string
	for i := range rows {
		id, amount, status := fmt.Sprint("INV-", i), 999-i*37%1000, []string{"overdue", "paid", "open", "paid", "paid"}[i%5]
		all = append(all, object{"id": id, "amount": amount, "status": status, "customer": fmt.Sprint("Customer ", i%97)})
		if status == "overdue" && amount > 900 {
			late = append(late, id)
		}
	}
	var err error
	e.late = strings.Join(late, " ")
	e.result, err = json.Marshal(object{"rows": all})
	require.NoError(t, err)

	field := func(kind, description string) object { return object{"type": kind, "description": description} }
	record := func(fields object, required ...string) object {
		return object{"type": "object", "properties": fields, "required": required}
	}
	row := record(object{
		"id": field("string", "Its id."), "amount": field("integer", "In euros."),
		"status": field("string", "paid, open or overdue."), "customer": field("string", "Whom it is for."),
	}, "id", "amount", "status", "customer")
	verbs := strings.Fields("list count export archive restore approve reject audit lock unlock")
	nouns := strings.Fields("invoices orders quotes refunds payments shipments returns contracts tickets leads " +
		"budgets expenses payslips assets suppliers coupons deposits loans claims receipts")
	server := mcp.NewServer(&mcp.Implementation{Name: "erp"}, &mcp.ServerOptions{PageSize: 50})
	for i := range tools {
		verb, noun := verbs[i%len(verbs)], nouns[i/len(verbs)]
		tool := &mcp.Tool{
			Name: verb + "_" + noun, Description: fmt.Sprintf("Use this to %s the %s of an account. It returns those that matched.", verb, noun),
			InputSchema: record(object{
				"account": field("string", "The account's name."), "since": field("string", "The first day, as YYYY-MM-DD."),
				"limit": field("integer", "The most rows to return."),
			}, "account"),
			OutputSchema: record(object{"rows": object{"type": "array", "items": row}}, "rows"),
		}
		e.tools = append(e.tools, tool)
		server.AddTool(tool, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return &mcp.CallToolResult{StructuredContent: json.RawMessage(e.result)}, nil
		})
	}
	listening := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	t.Cleanup(listening.Close)
	e.file = filepath.Join(t.TempDir(), "mcp.json")
	require.NoError(t, os.WriteFile(e.file, fmt.Appendf(nil, `{"mcpServers": {"erp": {"url": %q, "colour": "red"}}}`, listening.URL), 0o600))
	return e
}

// findLate runs the whole task with the default opening turn: search unless the prompt lists the tool, filter its result, finish.
func findLate(t testing.TB, e erp) *trial {
	tr := serve(t, func(request modeltest.Request) modeltest.Step {
		read := request.System
		for _, message := range request.Messages {
			read += message.Text
		}
		switch {
		case strings.Contains(read, "View: late\n----\n"+e.late):
			return submit(t, "tools/finish")
		case strings.Contains(read, "listInvoices(") && strings.Contains(read, "account: string") && strings.Contains(read, "amount: number"):
			return submit(t, "tools/filter")
		}
		return submit(t, "tools/search")
	})
	tr.config.MCPConfig, tr.config.OpeningTurn, tr.config.MaxTurns = e.file, config.Default().OpeningTurn, 3
	tr.run(record.Completed)
	return tr
}

func TestAFewToolsNeedNoSearchAndManyNeedOne(t *testing.T) {
	few, more, many := findLate(t, serveERP(t, 10, 20)), findLate(t, serveERP(t, 30, 20)), findLate(t, serveERP(t, 200, 20))
	assert.Len(t, few.server.Requests(), 2)
	assert.Len(t, many.server.Requests(), 3)
	first := many.server.Requests()[0]
	assert.Contains(t, first.System, "- erp: The tools of the server erp. `import * as erp from \"lib:erp\";`")
	assert.Equal(t, more.server.Requests()[0].System, first.System)
	assert.LessOrEqual(t, len(few.server.Requests()[0].System), len(first.System)+prompt.ToolBytes)
	assert.NotContains(t, string(first.Body), "nvoices")
	assert.Contains(t, heard[record.APICall](many), record.APICall{ID: "tools.call", Args: `"erp", "list_invoices", "{\"account\":\"acme\"}"`})
	assert.Equal(t, []record.Warning{{Message: `the server "erp": gg ignores its key "colour"`}}, heard[record.Warning](many))
}

func TestAForkKeepsTheTools(t *testing.T) {
	e := serveERP(t, 1, 20)
	replies := map[string]string{"root/1": "tools/fork", "root/2": "tools/wait", "twin/1": "tools/filter", "twin/2": "tools/finish"}
	tr := serve(t, func(request modeltest.Request) modeltest.Step { return submit(t, replies[cue(request)]) })
	tr.config.MCPConfig = e.file
	tr.run(record.Completed)
	assert.Contains(t, string(play{trial: tr}.asked("twin/2").Body), `View: late\n----\n`+e.late)
}

func TestAResumedRunHasTheToolsOnceTheyAreNamedAgain(t *testing.T) {
	e := serveERP(t, 1, 20)
	tr := newTrial(t, submit(t, "tools/search"), submit(t, "tools/filter"), submit(t, "tools/finish"))
	tr.config.MCPConfig, tr.config.MaxTurns = e.file, 1
	tr.run(record.Exhausted)

	_, err := agent.Resume(t.Context(), tr.summary.Run, func(*string, *config.Config) error { return nil }, tr.options())
	require.ErrorContains(t, err, "the run had the MCP servers of "+e.file)
	run, err := agent.Resume(t.Context(), tr.summary.Run, func(_ *string, settings *config.Config) error {
		settings.MCPConfig, settings.MaxTurns = e.file, 3
		return nil
	}, tr.options())
	require.NoError(t, err)
	assert.Equal(t, record.Completed, run.Work(t.Context()).Status)
	assert.Contains(t, tr.news(3)[0], "View: late | "+e.late)
}

func TestToolsCanBeAskedAboutOrDenied(t *testing.T) {
	tr := newTrial(t, submit(t, "tools/filter"), submit(t, "tools/finish"))
	tr.config.MCPConfig, tr.config.Ask = serveERP(t, 1, 20).file, []string{"tools"}
	var asked []sandbox.Argument
	options := tr.options()
	options.Approve = func(_ context.Context, request sandbox.Request) (bool, error) {
		asked = request.Arguments
		return false, nil
	}
	run, err := agent.New(t.Context(), "The task.", tr.workspace, tr.config, options)
	require.NoError(t, err)
	assert.Equal(t, record.Completed, run.Work(t.Context()).Status)
	assert.Equal(t, []sandbox.Argument{{Name: "server", Value: "erp"}, {Name: "tool", Value: "list_invoices"}, {Name: "arguments", Value: `{"account":"acme"}`}}, asked)
	assert.Contains(t, tr.news(2)[0], "did not approve")

	tr = newTrial(t, submit(t, "tools/filter"), submit(t, "tools/finish"))
	tr.config.MCPConfig, tr.config.Deny = "a file that is never read", []string{"tools"}
	tr.run(record.Completed)
	assert.NotContains(t, tr.server.Requests()[0].System, "Outside tools")
	assert.Contains(t, tr.news(2)[0], "lib:erp")
}

func TestAServerThatDoesNotStartIsAWarningUnlessItIsNeeded(t *testing.T) {
	tr := newTrial(t, submit(t, "tools/filter"), submit(t, "tools/finish"))
	tr.config.MCPConfig = filepath.Join(t.TempDir(), "mcp.json")
	require.NoError(t, os.WriteFile(tr.config.MCPConfig, []byte(`{"mcpServers": {"erp": {"command": "no-such"}}}`), 0o600))
	const why = `did not start: there is no program "no-such" on the PATH`
	options := tr.options()
	options.Strict = true
	_, err := agent.New(t.Context(), "The task.", tr.workspace, tr.config, options)
	assert.ErrorContains(t, err, why)

	tr.run(record.Completed)
	assert.Equal(t, []record.Warning{{Message: `the MCP server "erp" ` + why}}, heard[record.Warning](tr))
	assert.Contains(t, tr.server.Requests()[0].System, "- erp: Unavailable")
	assert.Contains(t, tr.news(2)[0], why)
}

func TestTheTokensOfLoginsAreStruckFromTheRecord(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	require.NoError(t, os.MkdirAll(oauth.Folder(), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(oauth.Folder(), "a.json"), []byte(`{"version": 1, "accessToken": "dummy-access-token"}`), 0o600))
	tr := plainTrial(t, calling(`session_finish {"summary": "It is dummy-access-token."}`))
	run, err := agent.New(t.Context(), "The task.", tr.workspace, tr.config, tr.options())
	require.NoError(t, err)
	written, err := os.ReadFile(filepath.Join(tr.runs, run.Work(t.Context()).Run, record.FileName))
	require.NoError(t, err)
	assert.Contains(t, string(written), "It is [redacted].")
	assert.NotContains(t, string(written), "dummy-access-token")
}

// BenchmarkToolBytes gives the bytes of every request of one task, in gg and with plain tool calling.
func BenchmarkToolBytes(b *testing.B) {
	for _, size := range []struct{ tools, rows int }{{200, 2000}, {200, 20}, {10, 2000}, {10, 20}} {
		b.Run(fmt.Sprintf("tools=%d,rows=%d", size.tools, size.rows), func(b *testing.B) {
			e := serveERP(b, size.tools, size.rows)
			var requests []modeltest.Request
			for b.Loop() {
				requests = findLate(b, e).server.Requests()
			}
			sent := 0
			for _, request := range requests {
				sent += len(request.Body)
			}
			first, last := plainRequests(b, e)
			b.ReportMetric(float64(len(requests)), "gg-requests")
			b.ReportMetric(float64(len(requests[0].System)), "gg-system-B")
			b.ReportMetric(float64(len(requests[len(requests)-1].Body)), "gg-last-B")
			b.ReportMetric(float64(sent), "gg-all-B")
			b.ReportMetric(float64(last), "plain-last-B")
			b.ReportMetric(float64(first+last), "plain-all-B")
		})
	}
}

// plainRequests sizes the least that tool calling can send in the same wire format: no system prompt, no output
// schemas, and one call.
func plainRequests(t testing.TB, e erp) (first, last int) {
	var functions []object
	for _, tool := range e.tools {
		functions = append(functions, object{"type": "function", "function": object{"name": tool.Name, "description": tool.Description, "parameters": tool.InputSchema}})
	}
	size := func(messages ...object) int {
		body, err := json.Marshal(object{"model": "scripted", "tools": functions, "messages": messages})
		require.NoError(t, err)
		return len(body)
	}
	task := object{"role": "user", "content": "The task."}
	call := object{"id": "1", "type": "function", "function": object{"name": "list_invoices", "arguments": `{"account":"acme"}`}}
	return size(task), size(task, object{"role": "assistant", "tool_calls": []object{call}}, object{"role": "tool", "tool_call_id": "1", "content": string(e.result)})
}
