package mcpclient_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/outside/mcpclient"
)

func TestOtherClientsFiles(t *testing.T) {
	home, project, workspace := t.TempDir(), t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("WORD", "dummy-token")
	openIn := func(folder, name, text string) *mcpclient.Set {
		path := filepath.Join(folder, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		set, err := mcpclient.Open(t.Context(), path, workspace)
		require.NoError(t, err)
		t.Cleanup(set.Close)
		return set
	}
	local := fmt.Sprintf(`{"s": { /* a comment */ "command": %q, "args": ["serve", "plain",], "env": {
		"A": "${env:WORD}", "B": "${workspaceFolder}${/}x", "C": "${userHome}", "D": 8080, "E": null, "F": "$WORD // ${A%%%%.*}",
	}}}`, self(t, "", object{})["command"])

	for name, key := range map[string]string{".cursor/mcp.json": "mcpServers", ".vscode/mcp.json": "servers"} {
		set := openIn(project, name, `{"inputs": [], "`+key+`": `+local+",} // the end")
		assert.Empty(t, set.Warnings)
		env := text(t, set, "env")
		assert.Contains(t, env, "A=dummy-token B="+project+"/x C="+home+" D=8080 F=$WORD // ${A%%.*} ")
		assert.Regexp(t, "in "+project+"$", env)
	}
	assert.Contains(t, text(t, openIn(home, ".cursor/mcp.json", `{"mcpServers": `+local+"}"), "env"), "B="+workspace+"/x")

	set := openIn(project, ".gemini/settings.json", fmt.Sprintf(`{"theme": "dark", "mcpServers": {
		"new": {"httpUrl": %q, "headers": {"Authorization": "Bearer $WORD"}, "timeout": 5000},
		"old": {"url": %q, "headers": {"Authorization": "Bearer ${WORD}"}}}}`,
		serveHTTP(t, mcp.NewStreamableHTTPHandler(fresh, nil)), serveHTTP(t, mcp.NewSSEHandler(fresh, nil))))
	assert.Empty(t, set.Warnings)
	assert.Equal(t, 5*time.Second, set.Servers[0].Timeout)
	assert.Len(t, set.Servers[1].Tools, 8)
}
