package agent_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/agent"
	"example.com/gg/internal/config"
	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sandbox"
)

func TestFilesAreInTheFirstWindow(t *testing.T) {
	for reply, means := range map[string]string{config.ReplyTool: "openFile(", config.ReplyText: "openFile(", config.ReplyCalls: "views_open_file"} {
		for _, opening := range []bool{false, true} {
			tr := newTrial(t, modeltest.Step{Status: 401})
			if tr.config.Reply, tr.config.Ask = reply, []string{"read-file"}; opening {
				tr.config.OpeningTurn = config.Default().OpeningTurn
			}
			tr.write("a, b.txt", "first\n")
			tr.write("src/naïve.txt", "second\n")
			options := tr.options()
			options.Files = []string{"a, b.txt", filepath.Join(tr.workspace, "src/naïve.txt")}
			options.Approve = func(context.Context, sandbox.Request) (bool, error) { return false, nil }
			run, err := agent.New(t.Context(), "The task.", tr.workspace, tr.config, options)
			require.NoError(t, err)
			summary := run.Work(t.Context())
			require.Equal(t, record.AuthError, summary.Status, summary.Error)

			shown := strings.Join(tr.news(1), "\n")
			assert.Contains(t, shown, "File: a, b.txt:1-1 of 1 lines | first", reply)
			assert.Contains(t, shown, "File: src/naïve.txt:1-1 of 1 lines | second", reply)
			var submitted string
			for _, message := range tr.server.Requests()[0].Messages {
				if message.Role == model.Assistant {
					submitted += message.Text
					for _, call := range message.Calls {
						submitted += call.Name + call.Arguments
					}
				}
			}
			assert.Equal(t, 2, strings.Count(submitted, means), reply)
			assert.Len(t, heard[record.Reply](tr), 1, reply)
		}
	}
}

func TestAFileThatCannotBeShownStopsTheLaunch(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "outside.txt")
	require.NoError(t, os.WriteFile(outside, []byte("outside"), 0o600))
	for _, c := range []struct{ path, deny, want string }{
		{"missing.txt", "shell", `cannot show the agent "missing.txt"`},
		{"src", "shell", `cannot show the agent "src"`},
		{outside, "shell", "outside the workspace"},
		{"src/a.txt", "read-file", "not granted views.open_file"},
	} {
		tr := newTrial(t)
		tr.write("src/a.txt", "text")
		tr.config.Deny = []string{c.deny}
		options := tr.options()
		options.Files = []string{"src/a.txt", c.path}
		_, err := agent.New(t.Context(), "The task.", tr.workspace, tr.config, options)
		assert.ErrorContains(t, err, c.want)
		assert.Empty(t, tr.server.Requests())
		assert.Empty(t, tr.lines)
	}
}
