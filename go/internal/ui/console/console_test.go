package console_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/ui/console/consoletest"
	"example.com/gg/internal/ui/console/guard"
	"example.com/gg/internal/ui/console/page"
)

func runfile(path string) string {
	return filepath.Join(os.Getenv("TEST_SRCDIR"), os.Getenv("TEST_WORKSPACE"), path)
}

// user has a home and a workspace of their own, and no keys.
type user struct {
	t               *testing.T
	home, workspace string
}

func newUser(t *testing.T) user {
	u := user{t, t.TempDir(), filepath.Join(t.TempDir(), "the <b>café")}
	require.NoError(t, os.Mkdir(u.workspace, 0o755))
	return u
}

func (u user) gg(args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	u.t.Cleanup(cancel)
	command := exec.CommandContext(ctx, runfile("go/cmd/gg/gg_/gg"), args...)
	command.Dir = u.workspace
	command.Env = []string{"HOME=" + u.home, "TMPDIR=" + u.t.TempDir(), "PATH=" + os.Getenv("PATH"), "RUNFILES_DIR=" + os.Getenv("TEST_SRCDIR")}
	return command
}

func (u user) must(args ...string) {
	out, err := u.gg(args...).CombinedOutput()
	require.NoError(u.t, err, "%s", out)
}

// console starts one, and returns its address and a way to stop it, which must give exit code 0.
func (u user) console(args ...string) (address *url.URL, stop func()) {
	command := u.gg(append([]string{"console"}, args...)...)
	command.Stderr = os.Stderr
	out, err := command.StdoutPipe()
	require.NoError(u.t, err)
	require.NoError(u.t, command.Start())
	stop = func() {
		if command.ProcessState == nil {
			assert.NoError(u.t, command.Process.Signal(syscall.SIGINT))
			assert.NoError(u.t, command.Wait())
		}
	}
	u.t.Cleanup(stop)
	line, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(u.t, err)
	require.Regexp(u.t, `^http://127\.0\.0\.1:\d+/\?token=\w{26}\n$`, line)
	address, err = url.Parse(strings.TrimSpace(line))
	require.NoError(u.t, err)
	return address, stop
}

// fetch asks with no cookie, and with a token if one is given.
func fetch(t *testing.T, console *url.URL, path, token string) (status int, contentType string) {
	address, err := console.Parse(path)
	require.NoError(t, err)
	if query := address.Query(); token != "" {
		query.Set("token", token)
		address.RawQuery = query.Encode()
	}
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Get(address.String())
	require.NoError(t, err)
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	require.NoError(t, err)
	return response.StatusCode, response.Header.Get("Content-Type")
}

func TestABrowserWalksEveryPage(t *testing.T) {
	u := newUser(t)
	out, err := exec.Command("cp", "-RL", "--no-preserve=mode", runfile("examples/demo/project")+"/.", u.workspace).CombinedOutput()
	require.NoError(t, err, "%s", out)
	u.must("run", "--model", "replay/"+runfile("examples/demo/replay.jsonl"))
	plan := filepath.Join(t.TempDir(), "study.yaml")
	require.NoError(t, os.Symlink(runfile("studies"), filepath.Join(filepath.Dir(plan), "studies")))
	require.NoError(t, os.WriteFile(plan, []byte(
		"version: 1\nname: walk\ntasks: [studies/tasks/build-order]\nlanguages: [python]\nmodels: [replay/studies/scripted]\n"), 0o644))
	u.must("study", plan)

	address, stop := u.console()
	token := address.Query().Get("token")
	b := consoletest.Connect(t, address.String())
	assert.Equal(t, "/", b.Location(), "the token leaves the address bar")
	assert.Contains(t, b.Text(".facts"), u.workspace)
	b.Shoot("home")

	seen := map[string]bool{"/": true}
	for queue := []string{"/"}; len(queue) > 0; queue = queue[1:] {
		path := queue[0]
		status, _ := fetch(t, address, path, "")
		assert.Equal(t, http.StatusUnauthorized, status, path)
		status, contentType := fetch(t, address, path, token)
		require.Less(t, status, http.StatusBadRequest, path)
		if !strings.HasPrefix(contentType, "text/html") {
			continue
		}
		require.Equal(t, http.StatusOK, b.Visit(path), path)
		assert.Equal(t, 1, b.Count("h1"), path)
		b.CheckNarrow()
		var links []string
		b.Eval(`[...document.querySelectorAll("[href], [src]")]
			.map(e => new URL(e.getAttribute("href") ?? e.getAttribute("src"), location.href))
			.filter(to => to.protocol !== "data:").map(to => to.origin + to.pathname + to.search)`, &links)
		for _, link := range links {
			next, own := strings.CutPrefix(link, b.URL)
			if assert.True(t, own, "%s links to %s", path, link) && !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	t.Logf("%d addresses", len(seen))
	reached := func(pattern string) {
		for path := range seen {
			if matched, _ := filepath.Match(pattern, path); matched {
				return
			}
		}
		t.Errorf("no link leads to %s", pattern)
	}
	for _, section := range page.Sections() {
		reached("/" + section.ID + "/assets/*.css")
	}
	for _, arm := range registry.All() {
		reached("/reference/" + arm.ID + "/files")
		reached("/playground/?language=" + arm.ID)
	}
	for _, id := range operation.IDs() {
		reached("/reference/operations/" + id)
	}
	reached("/runs/2*")
	reached("/studies/walk/trials/*python*/record")
	reached("/studies/walk/trials/*tools*/record")

	// A script's request and a form's both pass the guard.
	b.Visit("/playground/?language=python")
	b.Click("#run")
	b.WaitText("main", "test.sh")
	b.Visit("/profile/")
	b.Follow("#save")
	assert.FileExists(t, filepath.Join(u.workspace, "gg.yaml"))

	b.Expect("/nowhere")
	assert.Equal(t, http.StatusNotFound, b.Visit("/nowhere"))
	b.Shoot("home-missing")
	stop()
}

func TestASaveReachesThePlaygroundAndAProgramsEditDoesNot(t *testing.T) {
	for _, flags := range [][]string{nil, {"--config", "gg.yaml"}} {
		u := newUser(t)
		if flags != nil {
			require.NoError(t, os.WriteFile(filepath.Join(u.workspace, "gg.yaml"), []byte("\uFEFF# Réglages\r\nmaxTurns: 9\r\n"), 0o644))
		}
		address, stop := u.console(flags...)
		b := consoletest.Connect(t, address.String())
		run := func(source string) (page string) {
			b.Eval(fmt.Sprintf(`fetch(localStorage["gg.prefix"] + "/playground/?language=python&fragment", {method: "POST", body: new URLSearchParams({source: %q})}).then(r => r.text())`, source), &page)
			return page
		}
		save := func(selector string) string {
			b.Visit("/profile/")
			b.Eval(fmt.Sprintf("document.querySelector(%q).click()", selector), nil)
			b.Follow("#save")
			return b.Text("#status")
		}
		const runsShell, succeeded = "import gg\ngg.shell.run('true')", `class="badge ok">ok`
		assert.Contains(t, run(runsShell), "unavailable")
		assert.Equal(t, "Saved.", save(`[name="grant.shell"][value=allow]`))
		assert.Contains(t, run(runsShell), succeeded)
		assert.Equal(t, "Saved.", save(`[name="grant.shell"][value=default]`))
		assert.Contains(t, run(runsShell), "unavailable")

		assert.Contains(t, run("import gg\ngg.files.write_file('gg.yaml', 'allow: [shell]')"), "is protected")
		require.NoError(t, os.WriteFile(filepath.Join(u.workspace, "gg.yaml"), []byte("allow: [shell]"), 0o644))
		assert.Contains(t, run(runsShell), "unavailable")
		assert.Contains(t, save("#sdkOnly"), "The playground does not follow this file")
		assert.Contains(t, save("#sdkOnly"), "The playground does not follow this file", "nor after a second save")
		assert.Contains(t, run(runsShell), "unavailable")
		stop()
	}
}

func TestTwoConsolesShareABrowser(t *testing.T) {
	u := newUser(t)
	first, _ := u.console()
	second, _ := u.console("--listen", "localhost:0", "--language", registry.All()[0].Name)
	status, _ := fetch(t, second, "/", first.Query().Get("token"))
	assert.Equal(t, http.StatusUnauthorized, status)

	general, err := http.DefaultClient.Do(&http.Request{Method: http.MethodOptions, URL: &url.URL{Scheme: "http", Host: first.Host, Opaque: "*"}})
	require.NoError(t, err)
	defer general.Body.Close()
	assert.Equal(t, http.StatusUnauthorized, general.StatusCode)

	b := consoletest.Connect(t, first.String())
	b.Expect("another host: http://" + second.Host)
	firstURL := b.URL
	b.URL = "http://" + second.Host
	assert.Equal(t, http.StatusOK, b.Visit("/reference/?"+second.RawQuery))
	assert.Equal(t, guard.Prefix(second.Query().Get("token"))+"/reference/"+registry.All()[0].ID+"/", b.Location())
	b.URL = firstURL
	for _, section := range page.Sections() {
		assert.Equal(t, http.StatusOK, b.Visit("/"+section.ID+"/"), "with nothing in it")
		b.CheckNarrow()
	}
	var cookies string
	b.Eval("document.cookie", &cookies)
	assert.Empty(t, cookies)
}

func TestABadLaunchIsRefused(t *testing.T) {
	u := newUser(t)
	taken, _ := u.console()
	require.NoError(t, os.WriteFile(filepath.Join(u.workspace, "bad.yaml"), []byte("langauge: python\n"), 0o644))
	for flag, want := range map[string]string{
		"--listen=0.0.0.0:0":     "only on loopback",
		"--listen=http":          "has no port",
		"--listen=" + taken.Host: "already in use",
		"--workspace=absent":     "absent",
		"--config=bad.yaml":      "langauge",
		"--profile=other":        "other",
		"--language=cobol":       "cobol",
		"--allow=shel":           "shell",
		"--runs=bad.yaml":        "not a folder",
		"--studies=bad.yaml":     "not a folder",
	} {
		command := u.gg("console", flag)
		out, _ := command.CombinedOutput()
		assert.Equal(t, 2, command.ProcessState.ExitCode(), flag)
		assert.Contains(t, string(out), want, flag)
	}
}
