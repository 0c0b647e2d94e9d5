package main_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"example.com/gg/internal/model/modeltest"
)

// person sits at a terminal that gg runs on.
type person struct {
	*testing.T
	terminal *os.File
	// unread is what gg has printed since the last thing that was awaited.
	unread string
}

// detached is gg in a session of its own, and so with no terminal.
func detached(t *testing.T, workspace string, args ...string) *exec.Cmd {
	gg := runCommand(t, "")
	gg.Args, gg.Dir, gg.SysProcAttr = append(gg.Args[:1], args...), workspace, &syscall.SysProcAttr{Setsid: true}
	gg.Env = append(gg.Env, "XDG_STATE_HOME="+t.TempDir())
	return gg
}

// openTerminal returns a new terminal's two ends.
func openTerminal(t *testing.T, columns, rows uint16) (*person, *os.File) {
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	require.NoError(t, err)
	p := &person{T: t, terminal: os.NewFile(uintptr(fd), "terminal")}
	t.Cleanup(func() { p.terminal.Close() })
	require.NoError(t, p.terminal.SetReadDeadline(time.Now().Add(time.Minute)))
	require.NoError(t, unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	require.NoError(t, unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: rows, Col: columns}))
	number, err := unix.IoctlGetInt(fd, unix.TIOCGPTN)
	require.NoError(t, err)
	theirs, err := os.OpenFile(fmt.Sprintf("/dev/pts/%d", number), os.O_RDWR|unix.O_NOCTTY, 0)
	require.NoError(t, err)
	return p, theirs
}

// watch starts gg on a new terminal, where someone has typed a yes too early.
func watch(t *testing.T, gg *exec.Cmd) *person {
	p, theirs := openTerminal(t, 100, 24)
	defer theirs.Close()
	p.types("y\n")
	gg.Stdout, gg.Stderr, gg.SysProcAttr.Setctty, gg.SysProcAttr.Ctty = theirs, theirs, true, 1
	require.NoError(t, gg.Start())
	return p
}

func (p *person) types(keys string) {
	_, err := p.terminal.WriteString(keys)
	require.NoError(p, err)
}

// reads waits for text, and returns all that came before it.
func (p *person) reads(text string) (before string) {
	p.Helper()
	for buffer := make([]byte, 4096); !strings.Contains(p.unread, text); {
		n, err := p.terminal.Read(buffer)
		require.NoError(p, err, "%q is not in %q", text, p.unread)
		p.unread += strings.ReplaceAll(string(buffer[:n]), "\r", "")
	}
	before, p.unread, _ = strings.Cut(p.unread, text)
	return before
}

func TestExecAsksBeforeEachCall(t *testing.T) {
	workspace := t.TempDir()
	gg := detached(t, workspace, "exec", "-l", "python", "--ask", "write-file", "-")
	gg.Stdin = strings.NewReader(`import gg
long = "".join(f"line {n}\n" for n in range(100))
for name, text in [("no", "a\x1b[2J\u200b\rb"), ("blank", ""), ("ended", ""), ("yes", long), ("all", ""), ("unasked", "")]:
    try:
        gg.files.write_file(name, text)
    except Exception as error:
        print(name, error)
gg.files.edit_file("yes", "line 99", "last")
print(open("yes").read()[-5:])
open("plain", "w")
`)
	p := watch(t, gg)
	assert.Contains(t, p.reads("Allow it?"), "The program asks to call files.write_file\n  path\n  │ no\n  contents\n  │ "+`a\x1b[2J\u200b\rb`+"\n")
	p.types("perhaps\n")
	for _, answer := range []string{"n\n", "\n", "\x04"} {
		p.reads("Allow it?")
		p.types(answer)
	}
	assert.NotContains(t, p.reads("[s]how"), "line 50")
	p.types("s\n")
	assert.Contains(t, p.reads("Allow it?"), "line 50")
	p.types("Y\n")
	p.reads("Allow it?")
	p.types("a\n")
	printed := p.reads("ok standard input")
	assert.Equal(t, 3, strings.Count(printed, "did not approve"), printed)
	assert.Contains(t, printed, "refused")
	assert.Contains(t, printed, "last\n")
	require.NoError(t, gg.Wait())
	written, err := filepath.Glob(workspace + "/*")
	require.NoError(t, err)
	assert.Equal(t, []string{workspace + "/all", workspace + "/plain", workspace + "/unasked", workspace + "/yes"}, written)
}

func TestAQuestionCanBeInterrupted(t *testing.T) {
	workspace := t.TempDir()
	gg := detached(t, workspace, "exec", "-l", "python", "--ask", "shell", "-")
	gg.Stdin = strings.NewReader("import gg\ngg.shell.run('touch ran')\n")
	p := watch(t, gg)
	assert.Contains(t, p.reads("Allow it?"), "command\n  │ touch ran\n")
	p.types("\x03")
	p.reads("gg: interrupted")
	require.Error(t, gg.Wait())
	assert.NoFileExists(t, workspace+"/ran")
}

func TestAskingNeedsATerminal(t *testing.T) {
	for _, args := range [][]string{{"exec", "-"}, {"run", "-", "--model", "openai/scripted", "--base-url", modeltest.Serve(t, nil).URL("openai")}} {
		gg := detached(t, t.TempDir(), append(args, "-l", "python", "--ask", "shell")...)
		gg.Stdin = strings.NewReader("print(1)")
		out, _ := gg.CombinedOutput() // the exit code is checked
		assert.Contains(t, string(out), "calls of shell need approval, but there is nobody to ask")
		assert.Equal(t, 2, gg.ProcessState.ExitCode())
	}
}

func TestSubagentsAskInTurn(t *testing.T) {
	server := modeltest.Serve(t, func(request modeltest.Request) modeltest.Step {
		task, _ := lastTask(request)
		program := fmt.Sprintf(`try { files.writeFile(%q, "") } catch {}`, task)
		if task == "parent" {
			program = `for (const prompt of ["one", "two"]) delegation.spawnSubagent("child", { prompt }); delegation.waitForSubagents();`
		}
		return modeltest.Step{Programs: []string{`import { delegation, files, session } from "gg";` + program + `session.finish("done");`}}
	})
	workspace, config := t.TempDir(), filepath.Join(t.TempDir(), "gg.yaml")
	require.NoError(t, os.WriteFile(config, []byte("roster: [child]\nprofiles: {child: {ask: []}}\n"), 0o600))
	// The opening program lists the workspace, and is not asked about.
	gg := detached(t, workspace, "run", "parent", "-l", "javascript", "--ask", "write-file,list-dir", "--config", config,
		"--model", "openai/scripted", "--base-url", server.URL("openai"))
	gg.Env = append(gg.Env, "TERM=xterm")
	p := watch(t, gg)
	var askers []string
	for range 2 {
		p.reads("The agent ")
		asker := p.reads(" asks to call files.write_file")
		askers = append(askers, asker)
		p.reads(" calls: ")
		time.Sleep(300 * time.Millisecond) // time for the other agent and the live tree to print, if they could
		answer := map[string]string{"root.1": "yes\n", "root.2": "no\n"}[asker]
		p.types(answer)
		assert.Empty(t, p.reads(answer), "nothing is printed over a question")
	}
	p.reads("Run ended: completed")
	require.NoError(t, gg.Wait())
	assert.Equal(t, []string{"root.1", "root.2"}, slices.Sorted(slices.Values(askers)))
	assert.FileExists(t, workspace+"/one")
	assert.NoFileExists(t, workspace+"/two")
}

func TestNoCommandPrintsAControlSequence(t *testing.T) {
	const hostile = "<\x1b]0;title\a\u009b2J\x7f\u202e>"
	quoted := strings.ReplaceAll(fmt.Sprintf("%+q", hostile), `\a`, `\x07`)
	program := `import { files, session, views } from "gg"; const text = ` + quoted + `;
		console.log(text); views.openText(text, text); files.writeFile(text, text); session.finish(text);`
	server := modeltest.Serve(t, func(modeltest.Request) modeltest.Step {
		return modeltest.Step{Text: hostile, Programs: []string{program}}
	})
	workspace := t.TempDir()
	require.NoError(t, os.MkdirAll(workspace+"/.gg/skills", 0o700))
	require.NoError(t, os.WriteFile(workspace+"/.gg/skills/loud.md", []byte("---\nname: loud\ndescription: "+quoted+"\n---\nText.\n"), 0o600))
	require.NoError(t, os.WriteFile(workspace+"/"+hostile+".js", []byte(program+"throw new Error(text);"), 0o600))
	for _, args := range [][]string{
		{"exec", hostile + ".js"}, {"exec", hostile + "missing.js"}, {"prompt"}, {"docs", "show", hostile},
		{"run", hostile, "-l", "javascript", "--model", "openai/scripted", "--base-url", server.URL("openai")},
	} {
		for _, args := range [][]string{args, append(args, "--json")} {
			out, _ := detached(t, workspace, args...).CombinedOutput() // some of them fail
			assert.Contains(t, string(out), "]0;title", "%q", args)
			assert.False(t, strings.ContainsAny(string(out), "\x1b\a\u009b\x7f\u202e"), "%q printed %q", args, out)
		}
	}
}
