package main_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model/modeltest"
)

func TestTheOfficialACPClientHoldsAConversation(t *testing.T) {
	runfile := func(variable string) string {
		path, err := filepath.Abs(filepath.Join("../../../..", os.Getenv(variable)))
		require.NoError(t, err)
		return path
	}
	// node looks for packages beside a script's real path.
	dir, workspace := t.TempDir(), t.TempDir()
	source, err := os.ReadFile("testdata/editor.mts")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "editor.mts"), source, 0o600))
	require.NoError(t, os.Symlink(filepath.Join(runfile("ACP"), "../../.."), filepath.Join(dir, "node_modules")))
	require.NoError(t, os.WriteFile(filepath.Join(workspace, "note"), []byte("old\n"), 0o600))

	first := python(`import json
from lib import everything
gg.files.write_file("note", "one\n")
gg.session.finish("The server has " + json.loads(everything.get_env().text)["WORD"])`)
	first.Text, first.Reasoning = "I will edit it.", "It is short."
	server := modeltest.Serve(t, modeltest.Script(
		first, python(`gg.shell.run("touch waited")`), python(`gg.shell.run("echo two >note")`),
		python(`gg.shell.run("echo two >note"); gg.shell.run("true"); gg.session.give_up("No more.")`), modeltest.Step{Text: "Which one?"},
	))
	editor := chatWith(t, server, dir, "acp", "--ask", "shell")
	editor.Path, editor.Args = runfile("NODE"), slices.Concat([]string{"node", "editor.mts", workspace, runfile("EVERYTHING")}, editor.Args)
	output, err := editor.CombinedOutput()
	require.NoError(t, err, "%s", output)

	requests := server.Requests()
	require.Len(t, requests, 6)
	for i, request := range requests[1:] {
		assert.Equal(t, requests[0].System, request.System)
		assert.Equal(t, requests[i].Messages, request.Messages[:len(requests[i].Messages)])
	}
}
