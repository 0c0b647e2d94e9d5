package tests

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
	"example.com/gg/internal/record"
)

func TestResultsOfTheBoardAndOfSubagents(t *testing.T) {
	var script []byte
	add := func(agent string, event record.Event) {
		line, err := record.Encode(agent, time.Now(), event)
		require.NoError(t, err)
		script = append(script, line...)
	}
	add("root", record.SessionStarted{Version: record.Version, Task: "Delegate.", Language: "python"})
	add("root", record.Reply{Turn: 1, Programs: []string{read(t, "testdata/crew/root.py")}})
	add("root.1", record.Reply{Turn: 1, Programs: []string{read(t, "testdata/crew/child.py")}})
	file := filepath.Join(t.TempDir(), "script.jsonl")
	require.NoError(t, os.WriteFile(file, script, 0o644))

	result, err := gg.Run(t.Context(), gg.RunOptions{
		Options: gg.Options{Workspace: t.TempDir()}, Model: "replay/" + file, Runs: t.TempDir(),
		OnEvent: func(data []byte) {
			line, err := record.Decode(data)
			assert.NoError(t, err)
			if ran, ok := line.Event.(record.CodeExecution); ok {
				assert.Empty(t, ran.Error)
			}
		},
	})
	require.NoError(t, err)
	assert.Equal(t, "All hold.", result.Summary)
}
