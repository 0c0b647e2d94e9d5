package released_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
)

// neutralRoot is where scripts work while a release is frozen, and so the only path in what it stored.
const neutralRoot = "/tmp/stored"

// stored FOLDER...: replaces folders with what the release left in them, and sets $RUN to the run in runs/.
// While a release is frozen, it saves them first.
func stored(release string) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, _ bool, folders []string) {
		archive := filepath.Join(release, "stored", ts.Name()+".tar.gz")
		if *freeze != "" {
			ts.Check(ts.Exec("tar", append([]string{"--owner=0", "--group=0", "--numeric-owner", "--sort=name", "-czf", archive}, folders...)...))
			return
		}
		for _, folder := range folders {
			ts.Check(os.RemoveAll(ts.MkAbs(folder)))
		}
		ts.Check(ts.Exec("tar", "--no-same-owner", "-xpzf", archive))
		for _, folder := range folders {
			ts.Check(relocate(ts.MkAbs(folder), filepath.Join(neutralRoot, "script-"+ts.Name()), ts.Getenv("WORK")))
		}
		if runs, _ := os.ReadDir(ts.MkAbs("runs")); len(runs) == 1 {
			ts.Setenv("RUN", runs[0].Name())
		}
	}
}

// relocate changes a path in the text files under dir: records, manifests, and git's links to its worktrees.
func relocate(dir, from, to string) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil || bytes.ContainsRune(data, 0) || !bytes.Contains(data, []byte(from)) {
			return err
		}
		return os.WriteFile(path, bytes.ReplaceAll(data, []byte(from), []byte(to)), 0)
	})
}

// line has the fields of a record's line that the gate reads.
type line struct {
	Type, Agent, ID, Args, Code, Error, Source, Summary string
	OK                                                  bool
	Messages                                            []string
	Config                                              any
}

func parse(record []byte) (lines []line, err error) {
	for text := range bytes.Lines(record) {
		var l line
		if err := json.Unmarshal(text, &l); err != nil {
			return nil, err
		}
		lines = append(lines, l)
	}
	return lines, nil
}

// resumes FLAG...: takes $RUN to its end. Its record must only grow, and it must keep its settings and each agent's window.
func resumes(ts *testscript.TestScript, _ bool, flags []string) {
	path := filepath.Join("runs", ts.Getenv("RUN"), "record.jsonl")
	before := ts.ReadFile(path)
	ts.Check(ts.Exec("gg", append([]string{"run", "--resume", ts.Getenv("RUN"), "--runs", "runs", "--json"}, flags...)...))
	added, grew := strings.CutPrefix(ts.ReadFile(path), before)
	if !grew {
		ts.Fatalf("the record's lines were changed")
	}
	old, err := parse([]byte(before))
	ts.Check(err)
	now, err := parse([]byte(added))
	ts.Check(err)
	if problems := append(lost("config", old[0].Config, now[0].Config, "maxTurns"), lostMessages(old, now)...); len(problems) > 0 {
		ts.Fatalf("%s", strings.Join(problems, "\n"))
	}
}

// lostMessages names each agent whose next request does not extend its last. The system prompt is the new gg's own.
func lostMessages(old, now []line) (problems []string) {
	last := map[string][]string{}
	for _, l := range old {
		if l.Type == "prompt" {
			last[l.Agent] = l.Messages[1:]
		}
	}
	for _, l := range now {
		if was, asked := last[l.Agent]; asked && l.Type == "prompt" {
			if next := l.Messages[1:]; !slices.Equal(was, next[:min(len(was), len(next))]) {
				problems = append(problems, fmt.Sprintf("the window of %s was %v, and is now %v", l.Agent, was, next))
			}
			delete(last, l.Agent)
		}
	}
	return problems
}

// keeps OLD NEW KEY...: the first JSON value in one file must have all that the other's has, but for those keys.
func keeps(ts *testscript.TestScript, _ bool, args []string) {
	var values [2]any
	for i := range values {
		ts.Check(json.NewDecoder(strings.NewReader(ts.ReadFile(args[i]))).Decode(&values[i]))
	}
	if problems := lost(args[0], values[0], values[1], args[2:]...); len(problems) > 0 {
		ts.Fatalf("%s", strings.Join(problems, "\n"))
	}
}

// lost lists what old holds and now does not. A later gg may add fields.
func lost(path string, old, now any, except ...string) (problems []string) {
	switch old := old.(type) {
	case object:
		fields, _ := now.(object)
		for key, value := range old {
			if !slices.Contains(except, key) {
				problems = append(problems, lost(path+"."+key, value, fields[key], except...)...)
			}
		}
		return problems
	case []any:
		if items, ok := now.([]any); ok && len(items) == len(old) {
			for i := range old {
				problems = append(problems, lost(fmt.Sprintf("%s[%d]", path, i), old[i], items[i], except...)...)
			}
			return problems
		}
	default:
		if old == now {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s was %v, and is now %v", path, old, now)}
}

// page PATH: prints a page of a console that shows runs/ and out/.
func page(ts *testscript.TestScript, _ bool, args []string) {
	console := exec.Command(ts.Getenv("GG"), "console", "--runs", "runs", "--studies", "out")
	console.Dir, console.Env = ts.Getenv("WORK"), []string{"RUNFILES_DIR=" + ts.Getenv("RUNFILES_DIR"), "HOME=" + ts.Getenv("HOME")}
	console.Stderr = ts.Stderr()
	out, err := console.StdoutPipe()
	ts.Check(err)
	ts.Check(console.Start())
	defer func() { _, _ = console.Process.Signal(os.Interrupt), console.Wait() }()
	printed, err := bufio.NewReader(out).ReadString('\n')
	ts.Check(err)
	address, err := url.Parse(strings.TrimSpace(printed))
	ts.Check(err)
	address.Path = args[0]
	response, err := http.Get(address.String())
	ts.Check(err)
	defer response.Body.Close()
	if _, err := io.Copy(ts.Stdout(), response.Body); err != nil || response.StatusCode != http.StatusOK {
		ts.Fatalf("%s: %s, %v", args[0], response.Status, err)
	}
}

func TestTheGateCatchesALostSettingOrMessage(t *testing.T) {
	old := object{"deny": []any{"shell"}, "shell": object{"mode": "offload"}}
	assert.Empty(t, lost("config", old, object{"deny": []any{"shell"}, "shell": object{"mode": "offload", "newer": true}}))
	assert.ElementsMatch(t, []string{"config.deny was [shell], and is now []", "config.shell.mode was offload, and is now <nil>"},
		lost("config", old, object{"deny": []any{}}))

	prompt := func(messages ...string) []line { return []line{{Type: "prompt", Agent: "root", Messages: messages}} }
	assert.Empty(t, lostMessages(prompt("system", "task"), prompt("newer", "task", "reply")))
	assert.Len(t, lostMessages(prompt("system", "task", "reply"), prompt("system", "task")), 1)
}
