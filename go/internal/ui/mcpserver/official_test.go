package mcpserver_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fixtures are programs that stand for the tools which the conformance runner expects a server to have.
var fixtures = map[string]string{
	"test_simple_text":    "print('some text')",
	"test_error_handling": "raise ValueError('on purpose')",
	"test_image_content":  "import gg\ngg.views.open_file('dot.png')",
}

// front stands before the server. It adds the token, which the runner cannot send, and turns a fixture's call into one
// of run_program. Host and Origin reach gg as they were sent, and its replies are untouched.
func (s *server) front(t *testing.T) string {
	target, err := url.Parse(s.url)
	require.NoError(t, err)
	front := httptest.NewServer(&httputil.ReverseProxy{Transport: s, FlushInterval: -1, Rewrite: func(r *httputil.ProxyRequest) {
		r.Out.URL = target
		if r.In.Method != http.MethodPost {
			return
		}
		var message map[string]any
		assert.NoError(t, json.NewDecoder(r.In.Body).Decode(&message))
		if message["method"] == "tools/call" {
			params := message["params"].(map[string]any)
			params["name"], params["arguments"] = "run_program", arguments{"program": fixtures[params["name"].(string)]}
		}
		body, err := json.Marshal(message)
		assert.NoError(t, err)
		r.Out.Body, r.Out.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	}})
	t.Cleanup(front.Close)
	return front.URL + target.Path
}

func TestConformance(t *testing.T) {
	s := listen(t)
	var dot strings.Builder
	require.NoError(t, png.Encode(&dot, image.NewGray(image.Rect(0, 0, 1, 1))))
	s.write(t, "dot.png", dot.String())

	// A capability that gg comes to advertise needs its scenarios below.
	assert.Equal(t, &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}}, s.connect(t, older).InitializeResult().Capabilities)
	address := s.front(t)
	for _, scenario := range []string{
		"server-initialize", "ping", "tools-list", "tools-call-simple-text", "tools-call-image", "tools-call-error",
		"server-sse-multiple-streams", "dns-rebinding-protection",
	} {
		t.Run(scenario, func(t *testing.T) {
			runner := exec.Command(runfile(t, "NODE"), runfile(t, "CONFORMANCE"), "server", "--url", address, "--scenario", scenario)
			runner.Dir = t.TempDir()
			output, err := runner.CombinedOutput()
			assert.NoError(t, err, "%s", output)
			assert.Regexp(t, `Passed: [1-9]\d*/\d+, 0 failed, 0 warnings`, string(output))
		})
	}
}

func TestTheOfficialTypeScriptClientRunsAProgram(t *testing.T) {
	// node looks for packages beside a script's real path.
	dir := t.TempDir()
	source, err := os.ReadFile("testdata/client.mts")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "client.mts"), source, 0o600))
	require.NoError(t, os.Symlink(filepath.Join(runfile(t, "CONFORMANCE"), "../../../.."), filepath.Join(dir, "node_modules")))

	listening := listen(t)
	for name, target := range map[string][]string{"stdio": newServer(t).command.Args, "http": {listening.url, listening.token}} {
		t.Run(name, func(t *testing.T) {
			client := exec.Command(runfile(t, "NODE"), append([]string{filepath.Join(dir, "client.mts")}, target...)...)
			client.Stderr = os.Stderr
			output, err := client.Output()
			require.NoError(t, err)
			assert.JSONEq(t, `{"tools": ["read_docs", "run_program", "search_docs"], "result": {"content": [{"type": "text", "text": "Printed\n----\n42"}]}}`, string(output))
		})
	}
}
