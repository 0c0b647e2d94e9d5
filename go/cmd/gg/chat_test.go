package main_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
)

// watcher sees what a terminal of 80 columns makes of gg's output.
type watcher struct {
	*person
	gg *exec.Cmd

	mu     sync.Mutex
	screen *vt.Emulator
}

// sitAt starts gg on a terminal that is tall enough for nothing to scroll away.
func sitAt(t *testing.T, gg *exec.Cmd) *watcher {
	const columns, rows = 80, 400
	p, theirs := openTerminal(t, columns, rows)
	defer theirs.Close()
	w := &watcher{person: p, gg: gg, screen: vt.NewEmulator(columns, rows)}
	gg.Env = append(gg.Env, "TERM=xterm-256color")
	gg.Stdin, gg.Stdout, gg.Stderr, gg.SysProcAttr.Setctty = theirs, theirs, theirs, true
	require.NoError(t, gg.Start())
	require.NoError(t, p.terminal.SetReadDeadline(time.Time{}))
	go io.Copy(p.terminal, w.screen)
	go io.Copy(w, p.terminal)
	return w
}

func (w *watcher) Write(output []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.screen.Write(output)
}

func (w *watcher) text() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return strings.TrimSpace(w.screen.String())
}

// sees waits until a text has been on the screen so many times.
func (w *watcher) sees(text string, times int) {
	w.Helper()
	for deadline := time.Now().Add(time.Minute); strings.Count(w.text(), text) < times; time.Sleep(20 * time.Millisecond) {
		require.True(w, time.Now().Before(deadline), "%q is not %d times in:\n%s", text, times, w.text())
	}
}

func python(statements string) modeltest.Step {
	return modeltest.Step{Programs: []string{"import gg\n" + statements}}
}

// lastRead is the last thing that a request gives the model to read.
func lastRead(request modeltest.Request) string {
	for i := len(request.Messages) - 1; ; i-- {
		if request.Messages[i].Role == model.User {
			return request.Messages[i].Text
		}
	}
}

// chatWith is bare gg, for a person whose own defaults name the server.
func chatWith(t *testing.T, server *modeltest.Server, workspace string, args ...string) *exec.Cmd {
	home := t.TempDir()
	require.NoError(t, os.MkdirAll(filepath.Join(home, "gg"), 0o700))
	defaults := fmt.Sprintf("language: python\nmodel: {name: openai/scripted, baseUrl: %q}\n", server.URL("openai"))
	require.NoError(t, os.WriteFile(filepath.Join(home, "gg", "config.yaml"), []byte(defaults), 0o600))
	gg := detached(t, workspace, args...)
	gg.Env = append(gg.Env, "XDG_CONFIG_HOME="+home)
	return gg
}

func TestChat(t *testing.T) {
	workspace := t.TempDir()
	holds := func(name string) string {
		text, _ := os.ReadFile(filepath.Join(workspace, name))
		return string(text)
	}
	server := modeltest.Serve(t, modeltest.Script(
		python(`gg.files.write_file("note", "one\n"); gg.files.write_bytes("blob", bytes(9)); gg.session.finish("Wrote the note.")`),
		modeltest.Step{Text: "Words that stream " + strings.Repeat("on and ", 9), Stall: true},
		modeltest.Step{Text: "Shall I count on?"},
		python(`gg.shell.run("echo two >note")`),
		python(`gg.shell.run("echo three >note; touch begun; sleep 60")`),
		python(`gg.session.give_up("It takes too long.")`),
		modeltest.Step{Text: "I have the paste."},
	))
	gg := chatWith(t, server, workspace, "--ask", "shell")
	w := sitAt(t, gg)
	w.sees("Type a task", 1)
	w.types("Write a note\r")
	w.sees("\nWrote the note.", 1)
	assert.Equal(t, "one\n", holds("note"))

	// The reply shows before it is whole, and Ctrl-C keeps the conversation.
	w.types("Count\r")
	w.sees("Words that stream", 1)
	w.types("\x03")
	w.sees("Stopped.", 1)
	assert.NotContains(t, w.text(), "Words that stream")
	w.types("Try again\r")
	w.sees("✓ replied", 1)

	// A line that is typed while a question is open answers nothing, and reaches the next turn.
	w.types("yes\r")
	w.sees("Allow it?", 1)
	w.types("and then three\r")
	w.sees("reads this at its next turn", 1)
	assert.Equal(t, "one\n", holds("note"))
	w.types("y\r")
	w.sees("Allow it?", 2)
	assert.Equal(t, "two\n", holds("note"))
	assert.Equal(t, "Task\n----\nand then three", lastRead(server.Requests()[4]))
	w.types("y\r")
	require.Eventually(t, func() bool { _, err := os.Stat(filepath.Join(workspace, "begun")); return err == nil }, time.Minute, 10*time.Millisecond)
	w.types("/cost\r")
	w.sees("3 turns", 1)
	w.types("\x03")
	w.sees("Stopped.", 2)
	w.types("/model openai/other\rNever mind\r")
	w.sees("gave_up: It takes too long.", 1)
	w.sees("cut off", 2)
	assert.Equal(t, "other", server.Requests()[5].Model)

	// Each undo goes one task further back, past those that changed nothing.
	w.types("/diff\r")
	w.sees("+three", 1)
	w.sees("The contents are binary.", 1)
	for i, want := range []string{"two\n", "one\n", ""} {
		w.types("/undo\r")
		w.sees("Undid", i+1)
		assert.Equal(t, want, holds("note"))
	}
	w.types("/undo\r/diff\r/hlep\r/help\r")
	for _, answer := range []string{"Nothing to put back.", "Nothing has changed.", "the nearest is /help", "/model [NAME]"} {
		w.sees(answer, 1)
	}

	w.types("Take é\\\r\x1b[200~all:\r\tcc 世界.c\r\x1b[201~ now\r")
	w.sees("I have the paste.", 1)
	requests := server.Requests()
	assert.Equal(t, "Task\n----\nTake é\nall:\n\tcc 世界.c\n now", lastRead(requests[6]))
	assert.Contains(t, string(requests[6].Body), "The user has gone back")
	for i, request := range requests[1:] {
		assert.Equal(t, requests[0].System, request.System)
		assert.Equal(t, requests[i].Messages, request.Messages[:len(requests[i].Messages)])
	}
	w.types("\x04")
	w.sees("To go on: gg chat --resume", 1)
	require.NoError(t, gg.Wait())

	again := detached(t, workspace, "chat", "--continue")
	again.Env = gg.Env
	w = sitAt(t, again)
	w.sees("after 6 turns", 1)
	w.types("\x1b[A\x1b[A")
	w.sees("> Never mind", 1)
	w.types("\x03\x03\x03")
	require.NoError(t, again.Wait())
}

func TestChatAllowsADenialOnTheSpot(t *testing.T) {
	if err := launch.Worlds(); err != nil {
		t.Skip(err)
	}
	outside, refused := t.TempDir(), filepath.Join(t.TempDir(), "refused")
	require.NoError(t, os.WriteFile(refused, []byte("a secret"), 0o600))
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "the page") }))
	defer site.Close()
	run := func(command string) modeltest.Step {
		return python(fmt.Sprintf("print(gg.shell.run(%q).output)", command))
	}
	write := run("echo made >" + outside + "/made")
	fetch := run(`for url in ` + site.URL + ` http://refused.invalid; do
		exec 3<>/dev/tcp/127.0.0.1/${http_proxy##*:}; printf 'GET %s/ HTTP/1.0\r\n\r\n' $url >&3; cat <&3; done`)
	server := modeltest.Serve(t, modeltest.Script(run("cat "+refused), run("cat "+refused), write, write, fetch, python(`gg.session.finish("Fetched.")`), write, modeltest.Step{Text: "Still allowed."}))
	gg := chatWith(t, server, t.TempDir(), "chat", "Go")
	w := sitAt(t, gg)
	w.sees("asks to read it from now on", 1)
	w.types("a\r")
	w.sees("Allow it?", 2)
	w.types("\r")
	w.sees("asks to write it from now on", 1)
	w.types("y\r")
	w.sees("network.connect", 1)
	w.types("n\r")
	w.sees("\nFetched.", 1)
	require.NoError(t, os.Remove(filepath.Join(outside, "made")))
	w.types("Again\r")
	w.sees("✓ replied", 1)
	w.types("/exit\r")
	require.NoError(t, gg.Wait())

	requests := server.Requests()
	assert.FileExists(t, filepath.Join(outside, "made"))
	assert.NotContains(t, string(requests[7].Body), "a secret")
	assert.Contains(t, lastRead(requests[3]), "The user has now let commands read and write it")
	assert.Contains(t, lastRead(requests[5]), "does not let commands reach 127.0.0.1", "it is never offered")
	assert.Contains(t, lastRead(requests[5]), "does not let commands reach refused.invalid")
}
