package runs_test

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/ui/console/consoletest"
	"example.com/gg/internal/ui/console/runs"
)

const demo = "../../../../../examples/demo"

func assertNoMarkup(t *testing.T, b *consoletest.Browser) {
	t.Helper()
	var hacked bool
	b.Eval(`"hacked" in window`, &hacked)
	assert.False(t, hacked)
	assert.Zero(t, b.Count(`main script, main img[src="x"]`))
}

func TestTheDemonstration(t *testing.T) {
	folder := t.TempDir()
	b := consoletest.Open(t, runs.New(folder))
	b.Visit("/runs/")
	assert.Equal(t, "No runs yet", b.Text(".empty h2"))

	options := gg.RunOptions{Runs: folder, Model: "replay/" + demo + "/replay.jsonl"}
	options.Workspace = t.TempDir()
	for _, name := range []string{"clock.sh", "test.sh"} {
		write(t, filepath.Join(options.Workspace, name), read(t, filepath.Join(demo, "project", name)))
	}
	complete(t, options)
	b.WaitText(".run-list .status", "completed")
	assert.Equal(t, "Python", b.Text(".run-list .language"))
	assert.Equal(t, "replay/replay.jsonl", b.Text(".run-list .model"))
	assert.Equal(t, "4 turns", b.Text(".run-list .turns"))

	b.Follow(".run-list a")
	assert.Contains(t, b.Text("h1"), "Make the test pass.")
	assert.Contains(t, b.Text(".changed"), "clock.sh modified")
	assert.Contains(t, b.Text("#turn-1 .calls"), "$ sh test.sh exit 1")
	assert.Contains(t, b.Text("#turn-1 .given"), "System prompt")
	assert.Contains(t, b.Text("#turn-1 .read"), "clock.sh")
	assert.Regexp(t, `model .*run `, b.Text("#turn-1 .figures"))
	assert.Contains(t, b.Text("#turn-2 mark"), "edit_file")
	assert.Equal(t, 1, b.Count("mark"))
	assert.Positive(t, b.Count("#turn-2 .tok-string"))
	assert.Equal(t, 1, b.Count("#turn-2 .is-bad"), "the error is shown once")
	assert.Zero(t, b.Count("#turn-2 .given"), "what turn 1 gave is not shown again")
	b.Click("#turn-1 > summary")
	b.Shoot("runs-run")
}

func TestEveryTextStaysText(t *testing.T) {
	folder, source := t.TempDir(), scripts(t)
	usage := model.Usage{Input: 1200, CacheRead: 300, Output: 45}
	options := scripted(t, folder, hostile, "model: {prices: {input: 3, output: 15}}", modeltest.Script(
		modeltest.Step{Status: http.StatusServiceUnavailable, Body: hostile, Header: http.Header{"Retry-After": {"0"}}},
		modeltest.Step{Text: hostile, Reasoning: hostile, Programs: []string{source["busy"]}, Usage: usage},
		modeltest.Step{Text: "cut", CutOff: true}, programs(source["many"]), programs(source["compact"]), programs(source["finish"]),
	))
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 40, 20))))
	write(t, filepath.Join(options.Workspace, "dot.png"), picture.String())
	complete(t, options)
	complete(t, scripted(t, folder, "Call plain tools", "reply: calls", modeltest.Script(
		modeltest.Step{Calls: []model.Call{
			{Name: "shell_shell", Arguments: `{"command":"echo plain$((1+1))"}`}, {Name: "files_read_file", Arguments: hostile},
		}},
		modeltest.Step{Calls: []model.Call{{Name: "session_finish", Arguments: `{"summary":"Done"}`}}},
	)))
	write(t, recordOf(folder, "0 é#?<b>"), hostile+"\n")

	b := consoletest.Open(t, runs.New(folder))
	b.Visit("/runs/")
	assert.Contains(t, b.Text(".run-list"), hostile)
	assertNoMarkup(t, b)
	b.Shoot("runs-list")
	b.Expect("422")
	b.Follow("tr:has(.damage) a")
	assert.Contains(t, b.Text("[role=alert]"), "record.jsonl:1 is not a line of a run record")

	b.Visit("/runs/")
	b.Follow("tr:has(.cost:not(.none)) a")
	for _, selector := range []string{
		"h1", ".summary", "#turn-1 .body > .said:not(.warning)", "#turn-1 .reasoning", "#turn-1 .program",
		"#turn-1 .command", "#turn-1 .read",
	} {
		assert.Contains(t, b.Text(selector), hostile, selector)
	}
	assert.Contains(t, b.Text("#turn-1 .read"), "Printed")
	assert.Contains(t, b.Text("#turn-1 .error"), "<script>window.hacked=1</script>")
	assert.Contains(t, b.Text(".changed"), "<img src=x")
	assert.Contains(t, b.Text("#turn-1 .warning"), "Attempt 1 failed")
	assert.Contains(t, b.Text("#turn-1 .figures"), "1,500 tokens in (300 cached), 45 out")
	assert.Equal(t, "exit 3", b.Text("#turn-1 .exit"))
	assert.Contains(t, b.Text("#turn-1 mark"), "readFile")
	assert.Contains(t, b.Text("#turn-2 .failure"), "The reply was discarded")
	assert.Contains(t, b.Text("#turn-3 .refusal"), "the-last-call.txt", "a failure is listed however late it comes")
	assert.Equal(t, "and 200 more calls", b.Text("#turn-3 .unlisted"))
	assert.Contains(t, b.Text(".compaction"), "All that matters so far.")
	b.Eval(`document.querySelector(".reading img").scrollIntoView()`, nil)
	b.WaitFor(`document.querySelector(".reading img").naturalWidth === 40`)
	assertNoMarkup(t, b)
	b.Eval("scrollTo(0, 0)", nil)
	b.Shoot("runs-hostile")

	b.Visit("/runs/")
	assert.Contains(t, b.Text("tr:has(.none):has(.ok) .language"), "Plain tools")
	b.Follow("tr:has(.none):has(.ok) a")
	assert.Contains(t, b.Text("#turn-1 .tool"), `"command": "echo plain$((1+1))"`)
	assert.Contains(t, b.Text("#turn-1 .step .reading"), "plain2")
	assert.Contains(t, b.Text("#turn-1 .step + .step .tool"), hostile)
	assert.Contains(t, b.Text("#turn-1 .step + .step .error"), "call_bad_arguments")
	assertNoMarkup(t, b)
	b.Shoot("runs-control")
}

func TestTheTreeLeadsToEachAgent(t *testing.T) {
	folder, source := t.TempDir(), scripts(t)
	options := scripted(t, folder, "Lead the work", source["crew.yaml"], func(request modeltest.Request) modeltest.Step {
		reply := "finish"
		for _, message := range request.Messages {
			switch {
			case strings.HasPrefix(message.Text, "Task\n----\nLead"):
				reply = "lead"
			case strings.HasPrefix(message.Text, "Task\n"):
				reply = "finish"
			case strings.HasPrefix(message.Text, "Notice\n----\nISSUE-1"):
				reply = "hand over"
			}
		}
		return programs(source[reply])
	})
	git := exec.Command("sh", "-c", "git init -q && git -c user.name=user -c user.email=user@localhost commit -qm Start --allow-empty")
	git.Dir, git.Env = options.Workspace, []string{"PATH=" + os.Getenv("PATH")}
	require.NoError(t, git.Run())
	id := complete(t, options)

	b := consoletest.Open(t, runs.New(folder))
	b.Visit("/runs/" + id)
	assert.Equal(t, 3, b.Count(`.agents [data-key="root"] li`))
	assert.Contains(t, b.Text(".note"), "Goes on as clerk")
	assert.Contains(t, b.Text(".agents [aria-current]"), "default → clerk")
	assert.Contains(t, b.Text("#turn-3 .given"), "Write it up")
	assert.Contains(t, b.Text("#turn-3 .program"), hostile)
	assert.Contains(t, b.Text("#turn-3 .figures"), "compile ", "the successor writes TypeScript")
	assert.Contains(t, b.Text(".issues"), "done"+hostile)
	assertNoMarkup(t, b)
	b.Shoot("runs-agents")

	b.Follow(`[data-key="root.1"] a`)
	assert.Contains(t, b.Text(".agent-head"), "subagent under root")
	assert.Contains(t, b.Text("#turn-1 .given"), "Look around")
	b.Follow(`[data-key="root.2"] a`)
	assert.Contains(t, b.Text(".agent-head"), "fork of root")
	assert.Contains(t, b.Text("#turn-2 .given"), "Try another way")
	assert.Zero(t, b.Count("#turn-1"), "the turns that a fork inherits are its parent's")
	b.Follow(`.agents li li:not([data-key^="root"]) a`)
	assert.Regexp(t, `(?s)board agent under root.*ISSUE-1`, b.Text(".agent-head"))
	assert.Contains(t, b.Text(".note"), hostile)
}

func TestALiveRunUpdatesInPlace(t *testing.T) {
	folder, source := filepath.Join(t.TempDir(), "my runs"), scripts(t)
	steps := make(chan modeltest.Step, 8)
	options := scripted(t, folder, "Keep going", "", func(modeltest.Request) modeltest.Step {
		select {
		case step := <-steps:
			return step
		case <-t.Context().Done():
			return modeltest.Step{Status: http.StatusBadRequest}
		}
	})
	id, wait := begin(t, options)
	b := consoletest.Open(t, runs.New(folder))
	b.Visit("/runs/" + id)
	b.WaitText("#turn-1 .state", "thinking")
	assert.Equal(t, "live", b.Text(".title .state"))

	steps <- programs(source["tall"])
	steps <- modeltest.Step{Reasoning: "Wait for the file.", Programs: []string{source["gate"]}}
	b.WaitText("#turn-2 .calls", "until test -e go")
	assert.Equal(t, "running", b.Text("#turn-2 .state"))
	b.Shoot("runs-live")
	b.Click("#turn-1 .read summary")
	b.Click("#turn-2 .reasoning summary")
	b.Eval(`window.rows = document.querySelector("#turn-1 .read pre"); rows.scrollTop = 500; scrollTo(0, 450)`, nil)
	const place = `JSON.stringify([
		Math.round(rows.getBoundingClientRect().top), rows.scrollTop, rows.checkVisibility(),
		document.querySelector("#turn-2 .reasoning").open, document.activeElement.textContent,
	])`
	var before, after string
	b.Eval(place, &before)
	require.Contains(t, before, `,500,true,true,"Reasoning"]`)

	// What a process leaves when it is killed here is this much of the record, and no lock.
	write(t, recordOf(folder, "killed"), read(t, recordOf(folder, id)))
	write(t, filepath.Join(options.Workspace, "go"), "")
	steps <- programs(source["finish"])
	b.WaitText(".title .state", "completed")
	wait()
	assert.Equal(t, "exit 0", b.Text("#turn-2 .exit"))
	assert.Equal(t, hostile, b.Text(".summary"))
	b.Eval(place, &after)
	assert.Equal(t, before, after)
	assertNoMarkup(t, b)
	merged := b.Text(".entries")
	b.Visit("/runs/" + id)
	assert.Equal(t, strings.Fields(b.Text(".entries")), strings.Fields(merged), "the updates add up to the page itself")

	b.Visit("/runs/killed")
	assert.Equal(t, "interrupted", b.Text(".title .state"))
	assert.Equal(t, "cut off", b.Text("#turn-2 .state"))
	assert.Contains(t, b.Text(".cut"), "gg run --resume killed --runs '"+folder+"'")
	steps <- programs(source["finish"])
	complete(t, gg.RunOptions{Runs: folder, Resume: "killed"})
	b.WaitText(".title .state", "completed")
	assert.Contains(t, b.Text(".note"), "The run was resumed")
	assert.Contains(t, b.Text("#turn-2 .read"), "gg was stopped while your program")
}

func TestALongRunIsPaged(t *testing.T) {
	folder := t.TempDir()
	write(t, recordOf(folder, "long"), longRecord(t, 1000))
	b := consoletest.Open(t, runs.New(folder))
	b.Visit("/runs/long")
	b.WaitText(".pager", "Page 1 of 40")
	assert.Equal(t, 25, b.Count(".entry"))
	b.Shoot("runs-long")
	b.Follow(".pager [rel=next]")
	assert.Equal(t, "Turn 26", b.Text(".entry h3"))
	b.Type("[name=turn]", "777")
	b.Follow(".contents button")
	assert.Contains(t, b.Text(".entry:target"), "print(777)")
}
