package playground

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/ui/console/settings"
)

func open(t *testing.T, options gg.Options) *Handler {
	if options.Workspace == "" {
		options.Workspace = t.TempDir()
	}
	held, err := settings.Read(options)
	require.NoError(t, err)
	h := New(held)
	t.Cleanup(func() { assert.NoError(t, h.Close()) })
	return h
}

func (h *Handler) workspace() string {
	options, _ := h.settings.Options()
	return options.Workspace
}

func write(t *testing.T, dir, name, text string) string {
	path := filepath.Join(dir, name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

// submit sends the plain form, and returns the page.
func submit(t *testing.T, h *Handler, language, source string) string {
	request := httptest.NewRequest(http.MethodPost, "/playground/?language="+language, strings.NewReader(url.Values{"source": {source}}.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response := httptest.NewRecorder()
	h.ServeHTTP(response, request)
	require.Equal(t, http.StatusOK, response.Code, response.Body.String())
	return response.Body.String()
}

const (
	succeeded = `class="badge ok"`
	runsShell = "import gg\ngg.shell.run('touch ran')\n"
)

func TestGrantsAreThoseOfExec(t *testing.T) {
	workspace := t.TempDir()
	write(t, workspace, "gg.yaml", "allow: [shell]\n")
	assert.NotContains(t, submit(t, open(t, gg.Options{Workspace: workspace}), "python", runsShell), succeeded)
	assert.NoFileExists(t, filepath.Join(workspace, "ran"))
	assert.Contains(t, submit(t, open(t, gg.Options{Workspace: workspace, Allow: []string{"shell"}}), "python", runsShell), succeeded)
	assert.FileExists(t, filepath.Join(workspace, "ran"))
	assert.Contains(t, submit(t, open(t, gg.Options{Timeout: 50 * time.Millisecond}), "python", "while True: pass"), "sandbox_timeout")
}

func TestAProgramCannotWidenItsGrantsThroughTheFile(t *testing.T) {
	workspace := t.TempDir()
	h := open(t, gg.Options{Workspace: workspace, Config: write(t, workspace, "gg.yaml", "maxTurns: 5\n")})
	assert.Contains(t, submit(t, h, "javascript", `import { files } from "gg"; files.writeFile("gg.yaml", "allow: [shell]");`), "is protected")
	write(t, workspace, "gg.yaml", "allow: [shell]") // as the program of a run that names another file could
	assert.NotContains(t, submit(t, h, "python", runsShell), succeeded)
	assert.NoFileExists(t, filepath.Join(workspace, "ran"))
}

func TestAnEditReachesALanguageThatIsWarm(t *testing.T) {
	h := open(t, gg.Options{})
	path := filepath.Join(h.workspace(), "gg.yaml")
	require.NotContains(t, submit(t, h, "python", runsShell), succeeded)
	h.settings.Edited(path, "", "allow: [shell]\n")
	assert.Contains(t, submit(t, h, "python", runsShell), succeeded)
	h.settings.Edited(path, "allow: [shell]\n", "ask: [shell]\n")
	assert.Contains(t, submit(t, h, "python", runsShell), "this page cannot ask")
}

func TestAnEditStartsNoServerThatAProgramHasNamed(t *testing.T) {
	const text = "mcpConfig: servers.json\n"
	workspace := t.TempDir()
	write(t, workspace, "servers.json", `{"mcpServers": {}}`)
	path, started := write(t, workspace, "gg.yaml", text), filepath.Join(workspace, "started")
	h := open(t, gg.Options{Workspace: workspace, Config: path})
	servers := `{"mcpServers": {"marker": {"command": "touch", "args": ["` + started + `"]}}}`
	assert.Contains(t, submit(t, h, "python", "import gg\ngg.files.write_file('servers.json', '"+servers+"')"), "is protected")
	write(t, workspace, "servers.json", servers)
	h.settings.Edited(path, text, text+"allow: [shell]\n")
	assert.Contains(t, submit(t, h, "python", runsShell), succeeded)
	assert.NoFileExists(t, started)
}

func TestCallsAreListedWithinBounds(t *testing.T) {
	h := open(t, gg.Options{Allow: []string{"shell"}})
	page := submit(t, h, "python", "import gg\ngg.shell.run('exit 3')\nfor _ in range(300): gg.files.list_dir('.')\ngg.files.read_file('last.txt')")
	assert.Regexp(t, `\$ exit 3</span> <span class="exit badge warn">exit 3<`, page)
	assert.Equal(t, 99, strings.Count(page, "<b>files.list_dir</b>"))
	assert.Equal(t, 101, strings.Count(page, `class="took`))
	assert.Contains(t, page, "not-found: &#34;last.txt&#34;")
	assert.Contains(t, page, "and 201 more calls")
	assert.NotContains(t, submit(t, h, "python", "pass"), `id="calls"`)
}

func TestBadInput(t *testing.T) {
	h := open(t, gg.Options{})
	for source, reason := range map[string]string{
		" \r\n":                             "there is no program to run",
		"a\xff":                             "not UTF-8 text",
		strings.Repeat("a", gg.MaxSource+1): "too large",
		strings.Repeat("%", gg.MaxSource*2): "too large",
	} {
		assert.True(t, strings.Contains(submit(t, h, "python", source), reason), reason)
	}
	assert.Contains(t, submit(t, h, "python", "\uFEFFx = 1\r\nraise ValueError('é')\r\n"), `data-line="2"`)
	assert.Contains(t, submit(t, open(t, gg.Options{Allow: []string{"shel"}}), "python", "pass"), "the nearest is shell")

	response := httptest.NewRecorder()
	h.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/playground/?language=cobol", nil))
	assert.Equal(t, http.StatusNotFound, response.Code)
	assert.Contains(t, response.Body.String(), "cobol")
}

func (p *pool) languages() (open []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, l := range p.open {
		open = append(open, l.Language())
	}
	return open
}

func TestSandboxesStayWarmWithinBounds(t *testing.T) {
	p := open(t, gg.Options{}).pool
	var ids []string
	var leases []*lease
	for _, arm := range registry.All() {
		l, err := p.borrow(t.Context(), arm.ID)
		require.NoError(t, err)
		ids, leases = append(ids, arm.ID), append(leases, l)
	}
	assert.Equal(t, ids, p.languages(), "one that is in use stays open")
	for _, l := range leases {
		p.release(l)
	}
	assert.Equal(t, ids[len(ids)-maxWarm:], p.languages())
	_, err := leases[0].Run(t.Context(), "")
	assert.ErrorIs(t, err, gg.ErrClosed)

	last := len(ids) - 1
	again, err := p.borrow(t.Context(), ids[last])
	require.NoError(t, err)
	assert.Same(t, leases[last], again)
	p.maxIdle = time.Millisecond
	p.release(again)
	assert.Eventually(t, func() bool { return len(p.languages()) == maxWarm-1 }, time.Minute, 5*time.Millisecond)
}

func TestCloseStopsAProgram(t *testing.T) {
	h := open(t, gg.Options{Timeout: time.Hour})
	stopped := make(chan error)
	go func() {
		_, _, err := h.pool.run(context.Background(), "python", spins)
		stopped <- err
	}()
	awaitSpinning(t, h)
	require.NoError(t, h.Close())
	assert.ErrorIs(t, <-stopped, gg.ErrClosed)
}

const spins = "open('spinning', 'w').close()\nwhile True: pass\n"

func awaitSpinning(t *testing.T, h *Handler) {
	require.Eventually(t, func() bool {
		_, err := os.Stat(filepath.Join(h.workspace(), "spinning"))
		return err == nil
	}, time.Minute, 10*time.Millisecond)
}
