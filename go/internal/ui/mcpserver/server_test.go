package mcpserver_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
)

func TestTools(t *testing.T) {
	s := newServer(t, "--budget=4KiB")
	c := s.connect(t, newer)
	const run, search, read = "run_program", "search_docs", "read_docs"

	t.Run("the description is a guide", func(t *testing.T) {
		list, err := c.ListTools(t.Context(), nil)
		require.NoError(t, err)
		require.Len(t, list.Tools, 3)
		guide := c.call(t, false, read, nil)
		assert.Contains(t, guide, "gg.files")
		assert.NotContains(t, guide, "gg.shell")
		assert.Contains(t, list.Tools[1].Description, guide[:200])
		assert.Contains(t, c.call(t, false, read, arguments{"language": "rust"}), "gg::files")
	})
	t.Run("a failure comes first and whole", func(t *testing.T) {
		got := c.call(t, true, run, arguments{"program": "import gg\nprint('before')\ngg.views.open_text('long', 'row\\n' * 9000)\nraise ValueError('x' * 2000)"})
		assert.Regexp(t, `(?s)^Error: program_throw\n.*line 4.*Printed\n----\nbefore\n\nView: long\n.*bytes left out`, got)
		assert.Contains(t, got, strings.Repeat("x", 2000))
		assert.LessOrEqual(t, len(got), 4096)
	})
	t.Run("each language has a sandbox in the one workspace", func(t *testing.T) {
		assert.Contains(t, c.run(t, "\uFEFFopen('é.txt', 'w').write('shared')\r\nopen('/tmp/a', 'w').write('kept')\r\n"), "printed nothing")
		assert.Equal(t, "Printed\n----\nkept", c.run(t, "print(open('/tmp/a').read())"))
		assert.Contains(t, c.call(t, false, run, arguments{"language": "javascript", "program": `import * as gg from "gg"; gg.views.openFile("é.txt");`}), "shared")
		assert.Contains(t, c.call(t, true, run, arguments{"language": "typescript", "program": "\nconst n: number = 'a';"}), "TS2322")
	})
	t.Run("a view comes back each time that it is opened", func(t *testing.T) {
		const program = "import gg\ngg.views.open_docs_view('gg.files.read_file')\ngg.views.open_text('a', 'b')"
		first := c.run(t, program)
		assert.Contains(t, first, "Documentation: gg.files.read_file")
		assert.Equal(t, first, c.run(t, program))
	})
	t.Run("the documentation has what is granted", func(t *testing.T) {
		assert.Contains(t, c.call(t, false, search, nil), "gg.views")
		found := c.call(t, false, search, arguments{"module": "files"})
		assert.Contains(t, found, "gg.files.write_file")
		assert.NotContains(t, found, "gg.views")
		assert.NotContains(t, c.call(t, false, search, nil), "gg.shell")
		assert.Contains(t, c.call(t, false, search, arguments{"query": "read file", "language": "cpp", "limit": 3}), "gg::files::read_file")
		assert.Contains(t, c.call(t, false, read, arguments{"key": "gg.files.read_file"}), "path")
	})
	t.Run("a bad call names its fault", func(t *testing.T) {
		for _, bad := range []struct {
			tool  string
			given arguments
			want  string
		}{
			{run, nil, "program"},
			{run, arguments{"program": " \n"}, "is empty"},
			{run, arguments{"program": strings.Repeat("#", 1<<20+1)}, "the limit is 1.0 MiB"},
			{run, arguments{"program": "1", "language": "cobol"}, "cobol"},
			{run, arguments{"program": "1", "lang": "go"}, "lang"},
			{search, arguments{"query": "a", "limit": -1}, "limit"},
			{read, arguments{"key": "gg.files.read_fil"}, "did you mean"},
		} {
			assert.Contains(t, c.call(t, true, bad.tool, bad.given), bad.want)
		}
	})
	t.Run("calls may overlap", func(t *testing.T) {
		var calls sync.WaitGroup
		for i := range 6 {
			calls.Go(func() { assert.Equal(t, fmt.Sprint("Printed\n----\n", i), c.run(t, fmt.Sprintf("print(%d)", i))) })
		}
		calls.Wait()
	})
	require.NoError(t, c.Close())
	s.leftNothing(t)
}

func TestOtherServersAreLibrariesInEveryLanguage(t *testing.T) {
	servers, err := json.Marshal(arguments{"mcpServers": arguments{
		"everything": arguments{"command": runfile(t, "NODE"), "args": []string{runfile(t, "EVERYTHING"), "stdio"}},
	}})
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "mcp.json")
	require.NoError(t, os.WriteFile(path, servers, 0o600))
	c := newServer(t, "--mcp-config", path).connect(t, older)

	assert.Contains(t, c.call(t, false, "read_docs", nil), "everything")
	assert.Contains(t, c.call(t, false, "search_docs", arguments{"query": "sum of two numbers"}), "get_sum")
	assert.Contains(t, c.call(t, false, "search_docs", arguments{"query": "sum of two numbers", "language": "javascript"}), "getSum")
	assert.Contains(t, c.run(t, "from lib import everything\nprint(everything.echo(message='hi').text)"), "Echo: hi")
}

func TestTheDescriptionNamesSkillsAndServersWithinWhatAClientShows(t *testing.T) {
	folder := t.TempDir()
	for i := range 150 {
		skill := filepath.Join(folder, "skills", fmt.Sprintf("skill-%03d", i))
		require.NoError(t, os.MkdirAll(skill, 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(skill, "SKILL.md"), fmt.Appendf(nil, "---\nname: skill-%03d\ndescription: Helps.\n---\nDo it.", i), 0o600))
	}
	servers := filepath.Join(folder, "mcp.json")
	require.NoError(t, os.WriteFile(servers, []byte(`{"mcpServers": {"tracker": {"command": "no-such"}}}`), 0o600))
	for _, language := range gg.Languages() {
		c := newServer(t, "--language", language.ID, "--mcp-config", servers, "--skills", filepath.Join(folder, "skills")).connect(t, newer)
		list, err := c.ListTools(t.Context(), nil)
		require.NoError(t, err)
		description := list.Tools[1].Description
		assert.LessOrEqual(t, len([]rune(description)), 2048, language.ID)
		guide := c.call(t, false, "read_docs", nil)
		for _, want := range []string{"tracker", "skill-000", " more\n", "files", "gives all of it", guide[:100]} {
			assert.Contains(t, strings.ToLower(description), strings.ToLower(want), language.ID)
		}
		assert.Contains(t, guide, "skill-149: Helps.")
	}
}

const endless = "open('started', 'w').close()\nwhile True: pass"

func (s *server) awaitStart(t *testing.T) {
	require.Eventually(t, func() bool { return os.Remove(filepath.Join(s.workspace, "started")) == nil }, 2*time.Minute, 10*time.Millisecond)
}

// With an hour's timeout, the next program can run only if the first was really stopped.
func TestACancelledCallStopsItsProgram(t *testing.T) {
	for name, start := range map[string]func(*testing.T, ...string) *server{"stdio": newServer, "http": listen} {
		for _, version := range []string{older, newer} {
			t.Run(name+" "+version, func(t *testing.T) {
				s := start(t, "--timeout=1h")
				c := s.connect(t, version)
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				ended := make(chan error, 1)
				go func() {
					_, err := c.CallTool(ctx, &mcp.CallToolParams{Name: "run_program", Arguments: arguments{"program": endless}})
					ended <- err
				}()
				s.awaitStart(t)
				cancel()
				assert.ErrorIs(t, <-ended, context.Canceled)
				assert.Equal(t, "Printed\n----\nnext", c.run(t, "print('next')"))
			})
		}
	}
}

func TestGGEndsInOrderWhileAProgramRuns(t *testing.T) {
	for name, end := range map[string]func(*exec.Cmd, io.Closer) error{
		"the client leaves": func(_ *exec.Cmd, stdin io.Closer) error { return stdin.Close() },
		"a signal":          func(gg *exec.Cmd, _ io.Closer) error { return gg.Process.Signal(syscall.SIGTERM) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newServer(t, "--timeout=1h")
			s.command.Stderr = os.Stderr
			stdin, err := s.command.StdinPipe()
			require.NoError(t, err)
			require.NoError(t, s.command.Start())
			_, err = fmt.Fprintf(stdin, `%s
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"run_program","arguments":{"program":%q}}}
`, initialize, endless)
			require.NoError(t, err)
			s.awaitStart(t)
			require.NoError(t, end(s.command, stdin))
			assert.NoError(t, s.command.Wait())
			s.leftNothing(t)
		})
	}
}

const initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`

func TestEachClientHasItsOwnSandbox(t *testing.T) {
	s := listen(t)
	const write, list = "open('/tmp/mine', 'w').close()\nprint('done')", "import os\nprint(os.listdir('/tmp'))"
	first, second, sessionless := s.connect(t, older), s.connect(t, older), s.connect(t, newer)
	first.run(t, write)
	sessionless.run(t, write)
	assert.Contains(t, first.run(t, list), "['mine']")
	assert.Contains(t, second.run(t, list), "[]")
	assert.Contains(t, sessionless.run(t, list), "[]")

	// This program ends only once the others' calls have.
	waiting := make(chan error)
	go func() {
		program := "import os, time\nopen('began', 'w').close()\nwhile not os.path.exists('go'): time.sleep(0.01)"
		result, err := first.CallTool(t.Context(), &mcp.CallToolParams{Name: "run_program", Arguments: arguments{"program": program}})
		assert.True(t, err == nil && !result.IsError)
		waiting <- err
	}()
	second.run(t, "import os, time\nwhile not os.path.exists('began'): time.sleep(0.01)")
	assert.Contains(t, first.call(t, false, "search_docs", arguments{"query": "read a file"}), "read_file")
	assert.Contains(t, first.call(t, false, "read_docs", arguments{"key": "gg.files.glob"}), "pattern")
	sessionless.run(t, "open('go', 'w').close()")
	require.NoError(t, <-waiting)

	require.NoError(t, errors.Join(first.Close(), second.Close()))
	assert.Eventually(t, func() bool {
		left, _ := filepath.Glob(s.temp + "/gg-tmp-*")
		return len(left) == 1 // that of the sandbox which runs nothing
	}, time.Minute, 10*time.Millisecond)
}

func TestTheIdlestSessionMakesRoomForANewOne(t *testing.T) {
	s := listen(t)
	var clients []client
	for range 501 {
		clients = append(clients, s.connect(t, older))
		clients[len(clients)-1].call(t, false, "read_docs", arguments{"key": "gg.files.glob"})
	}
	assert.Eventually(t, func() bool { return clients[0].Ping(t.Context(), nil) != nil }, time.Minute, 10*time.Millisecond)
	assert.Contains(t, clients[1].run(t, "print(6 * 7)"), "42")
}

func TestHTTPNeedsTheTokenAndALocalOrigin(t *testing.T) {
	s := listen(t)
	assert.Regexp(t, `^http://127\.0\.0\.1:\d+/mcp$`, s.url)
	bearer := "Bearer " + s.token
	for _, c := range []struct {
		authorization, origin, host string
		want                        int
	}{
		{bearer, "", "", http.StatusOK},
		{bearer, "http://localhost:6274", "localhost", http.StatusOK},
		{"", "", "", http.StatusUnauthorized},
		{bearer + "x", "", "", http.StatusUnauthorized},
		{"Basic " + s.token, "", "", http.StatusUnauthorized},
		{bearer, "https://site.invalid", "", http.StatusForbidden},
		{bearer, "http://localhost.invalid", "", http.StatusForbidden},
		{bearer, "null", "", http.StatusForbidden},
		{bearer, "", "site.invalid", http.StatusForbidden},
	} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, s.url, strings.NewReader(initialize))
		require.NoError(t, err)
		request.Host = c.host
		request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Authorization": {c.authorization}}
		if c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		assert.NoError(t, response.Body.Close())
		assert.Equal(t, c.want, response.StatusCode, "%+v", c)
	}
}

func TestABadLaunchIsRefused(t *testing.T) {
	for want, c := range map[string]struct{ flag, variable string }{
		"at least 1KiB":       {"--budget=10", "A=b"},
		"use --http":          {"--ask=shell", "A=b"},
		"no port":             {"--http=x", "A=b"},
		"at least 16":         {"--http=0", "GG_MCP_TOKEN=short"},
		"cobol":               {"--language=cobol", "A=b"},
		"name a folder with ": {"--workspace=", "HOME=."},
	} {
		s := newServer(t, c.flag)
		s.command.Dir, s.command.Env = s.workspace, append(s.command.Env, c.variable)
		output, _ := s.command.CombinedOutput()
		assert.Contains(t, string(output), want)
		assert.Equal(t, 2, s.command.ProcessState.ExitCode(), want)
	}
}
