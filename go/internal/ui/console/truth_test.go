package console_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
	"example.com/gg/internal/ui/console/consoletest"
)

func (u user) write(name, text string) string {
	path := filepath.Join(u.workspace, name)
	require.NoError(u.t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(u.t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func (u user) browse(args ...string) (*consoletest.Browser, func()) {
	address, stop := u.console(args...)
	return consoletest.Connect(u.t, address.String()), stop
}

// recording is a script of the root's programs.
func recording(t *testing.T, language string, programs ...string) string {
	events := []record.Event{record.SessionStarted{Version: 1, Task: "The task", Language: language}}
	for i, program := range programs {
		events = append(events, record.Reply{Turn: i + 1, Programs: []string{program}})
	}
	return encoded(t, time.Now(), events...)
}

func encoded(t *testing.T, at time.Time, events ...record.Event) (text string) {
	for _, event := range events {
		line, err := record.Encode("root", at, event)
		require.NoError(t, err)
		text += string(line)
	}
	return text
}

func TestARunIsFoundAmongHundreds(t *testing.T) {
	u, second := newUser(t), time.Now().Truncate(time.Second)
	for i := range 300 {
		start, end := record.SessionStarted{Version: 1, Task: fmt.Sprint("Mend bug ", i), Workspace: "/projects/site", Language: "python"}, record.SessionSummary{Status: record.Completed}
		switch i {
		case 7:
			start.Task = "Port the Café parser"
		case 8:
			start.Workspace = "/projects/shop"
		case 9:
			end.Status = record.GaveUp
		}
		// All are of one second, with ids that are in another order.
		u.write(fmt.Sprintf("runs/20270101-000000-%03d/record.jsonl", i*7%300), encoded(t, second.Add(time.Duration(i)*time.Millisecond), start, end))
	}
	b, _ := u.browse("--runs", "runs")
	tasks := func() (all []string) {
		b.Eval(`[...document.querySelectorAll(".run-list .task a")].map(a => a.textContent)`, &all)
		return all
	}
	b.Visit("/runs/")
	assert.Equal(t, []string{"Mend bug 299", "Mend bug 298", "Mend bug 297"}, tasks()[:3])
	b.Type("#q", "CAFÉ port")
	b.Follow("#find")
	assert.Equal(t, []string{"Port the Café parser"}, tasks())
	assert.Contains(t, b.Text("#count"), "1 of 300 runs")
	assert.Equal(t, "/projects/site", b.Text(".run-list .workspace"))
	b.Shoot("runs-found")
	for selector, c := range map[string][2]string{"#workspace": {"/projects/shop", "Mend bug 8"}, "#status": {"gave_up", "Mend bug 9"}} {
		b.Visit("/runs/")
		b.Loading(func() { b.Select(selector, c[0]) })
		assert.Equal(t, c[1:], tasks())
	}
	b.Visit("/runs/?q=bug+1")
	b.Follow("[rel=next]")
	assert.Contains(t, b.Location(), "q=bug+1")
}

func TestAKilledTurnIsCutOffAndARunIsFollowedToItsEnd(t *testing.T) {
	u := newUser(t)
	programs := []string{"import gg\ngg.shell.run('touch begun; sleep 60')", "import gg\ngg.shell.run('until test -e watched; do sleep 0.05; done')"}
	for range 28 {
		programs = append(programs, "print('on')")
	}
	spawns := "import gg\ngg.delegation.spawn_subagent('default', prompt='Help')\ngg.session.finish('Done')"
	helper, err := record.Encode("root.1", time.Now(), record.Reply{Turn: 1, Programs: []string{"import gg\ngg.session.give_up('I cannot')"}})
	require.NoError(t, err)
	script := u.write("../script.jsonl", recording(t, "python", append(programs, spawns, "import gg\ngg.session.finish('Again')")...)+string(helper))
	killed := u.gg("run", "--model", "replay/"+script)
	require.NoError(t, killed.Start())
	require.Eventually(t, func() bool { _, err := os.Stat(filepath.Join(u.workspace, "begun")); return err == nil }, time.Minute, 10*time.Millisecond)
	require.NoError(t, killed.Process.Kill())
	require.Error(t, killed.Wait())

	b, _ := u.browse()
	b.Visit("/runs/")
	b.Follow(".run-list a")
	resumed, printed := u.gg("run", "--continue"), new(strings.Builder)
	resumed.Stdout = printed
	require.NoError(t, resumed.Start())
	b.WaitText("#turn-2 .state", "running")
	assert.Equal(t, "cut off", b.Text("#turn-1 .state"))
	assert.Zero(t, b.Count("#turn-1 .state.ok"))
	b.Shoot("runs-cut-off")
	u.write("watched", "")
	require.NoError(t, resumed.Wait())
	assert.Regexp(t, `(?s)^[^✓]*■ cut off.*Turn 2`, printed.String())
	b.WaitText("#turn-31 .state", "finished")

	u.must("run", "--continue", "Once more")
	b.WaitText("#turn-32 .state", "finished")
	b.WaitText(".entry.note", "Once more")

	b.Narrow(func() {
		b.Follow(".agents li li a")
		b.WaitInView("#turn-1")
		assert.Equal(t, "gave up", b.Text(".agent-head .state"))
	})
}

func TestAStudysPageTellsWhatTheCommandLineDoes(t *testing.T) {
	u := newUser(t)
	const writes = `package main
import "gg/files"
func main() { files.WriteFile("order.txt", "cache\n") } // written`
	const finishes = `package main
import "gg/session"
func main() { session.Finish("I put the cache first.") }`
	server := modeltest.Serve(t, func(request modeltest.Request) modeltest.Step {
		step := modeltest.Step{Programs: []string{writes}, Usage: model.Usage{Input: 100, CacheRead: 900}}
		if strings.Contains(string(request.Body), "// written") {
			step.Programs[0] = finishes
		}
		return step
	})
	require.NoError(t, os.Symlink(runfile("studies/tasks"), filepath.Join(u.workspace, "tasks")))
	u.write("costly.yaml", "tasks: [tasks/build-order]\nlanguages: [go]\ncontrol: false\nrepeats: 2\n"+
		"models: [{name: openai/scripted, baseUrl: '"+server.URL("openai")+"', prices: {input: 1000, output: 0}}]\n")
	output, _ := u.gg("study", "costly.yaml", "--workers", "1", "--max-cost", "0.5").CombinedOutput()
	spent := regexp.MustCompile(`the study has cost (\S+), and its ceiling is 0.5`).FindSubmatch(output)
	require.NotNil(t, spent, "%s", output)

	b, stop := u.browse()
	b.Visit("/studies/costly")
	assert.Equal(t, string(spent[1]), b.Text("#spent dd"))
	assert.Regexp(t, "cost "+string(spent[1])+", and its ceiling is 0.5.* a higher --max-cost", b.Text("#advice"))
	b.Shoot("studies-ceiling")
	output, err := u.gg("study", "costly.yaml", "--max-cost", "100").CombinedOutput()
	require.NoError(t, err, "%s", output)
	b.WaitText("h1", "finished")
	assert.Regexp(t, `Tokens in.*\n(.*\n)?go +2\.0 +2,000 +1,800 `, string(output))
	assert.Equal(t, "2,000", b.Text("#figures tbody td:nth-of-type(7)"))

	b.Follow("#grid a.square.bad")
	task, err := os.ReadFile(runfile("studies/tasks/build-order/prompt.md"))
	require.NoError(t, err)
	assert.Equal(t, strings.TrimSpace(string(task)), strings.TrimSpace(b.Text("#task pre")))
	assert.Contains(t, b.Text("#check pre"), "Expected order.txt to have the lines marked -")
	assert.Equal(t, "order.txt added", b.Text("#files details[open] summary"))
	assert.Equal(t, "cache\n", b.Text("#files details[open] pre"))
	assert.Greater(t, b.Count("#files .file"), 1)
	b.Shoot("studies-failed")
	stat := func(name string) (value string) {
		b.Eval(fmt.Sprintf(`[...document.querySelectorAll("dt")].find(dt => dt.textContent === %q).nextElementSibling.firstChild.textContent.trim()`, name), &value)
		return value
	}
	milliseconds := func(text string) float64 {
		took, err := time.ParseDuration(strings.NewReplacer(",", "", " ", "").Replace(text))
		require.NoError(t, err)
		return took.Seconds() * 1000
	}
	assert.Equal(t, "2,000", stat("Tokens in"))
	ofTrial := milliseconds(stat("Compile time"))
	b.Follow("#record")
	assert.Equal(t, "2,000", stat("Tokens in"))
	var ofTurns float64
	for _, turn := range []string{"#turn-1", "#turn-2"} {
		ofTurns += milliseconds(strings.TrimPrefix(b.Text(turn+" .figures span:nth-child(2)"), "compile "))
	}
	// Each is rounded to a tenth of a second.
	assert.InDelta(t, ofTurns, ofTrial, 110)
	assert.InDelta(t, ofTurns, milliseconds(stat("Compiling")), 160)

	b.Visit("/studies/costly")
	b.Expect("ERR_CONNECTION")
	stop()
	b.WaitFor(`!document.getElementById("offline").hidden`)
}

func TestEachPageSaysWhichSettingsHold(t *testing.T) {
	u := newUser(t)
	u.write("gg.yaml", "timeoutSecs: 7\n")
	b, _ := u.browse()
	says := func(text string) {
		for path, selector := range map[string]string{"/": "#settings", "/playground/": "#settings", "/profile/": "#holds"} {
			b.Visit(path)
			assert.Contains(t, b.Text(selector), text, path)
		}
	}
	says("gg.yaml is not in force, as the console was started without --config")

	b, _ = u.browse("--config", "gg.yaml", "--timeout", "5s", "--deny", "shell")
	says("gg.yaml as it was when the console started, then the console's flags --timeout 5s --deny shell")
	b.Visit("/profile/")
	b.Select("#timeoutSecs", "9")
	b.Follow("#save")
	assert.Contains(t, b.Text("#status"), "the console's flags beat it")
	assert.Contains(t, b.Text("#timeoutSecs-help"), "--timeout 5s")
	assert.Contains(t, b.Text("[aria-label=shell] .beaten"), "--deny shell")
	b.Shoot("profile-beaten")
	b.Visit("/playground/")
	u.write("gg.yaml", "timeoutSecs: 8\n")
	const outdated = "has changed outside the console, and that change is not in force"
	b.Click("#run")
	b.WaitText("#settings", outdated)
	says(outdated)
}

const editor = `document.getElementById("editor").shadowRoot?.querySelector(".cm-content")`

func paste(b *consoletest.Browser, source string) {
	b.WaitFor(editor)
	b.Eval(editor+".focus()", nil)
	b.Press("a", chromedp.ModifierCtrl)
	text, _ := json.Marshal(source)
	b.Eval(fmt.Sprintf(`{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", %s);
		%s.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
	}`, text, editor), nil)
}

func TestNoDraftIsLostAndTheLanguageIsKept(t *testing.T) {
	u := newUser(t)
	first, _ := u.browse()
	shows := func(b *consoletest.Browser, text string) {
		b.WaitFor(editor + "?.textContent === " + strconv.Quote(text))
	}
	first.Visit("/playground/")
	first.Follow(`.tabs a[href$="=python"]`)
	first.Follow(`.top a[href$="/reference/"]`)
	assert.Equal(t, "/reference/python/", first.Location())
	first.Visit("/runs/")
	first.Follow(`.top a[href$="/playground/"]`)
	assert.Equal(t, "Python", first.Text(".tabs [aria-current]"))

	paste(first, "print('first')")
	second := first.Tab()
	second.Visit("/playground/")
	shows(second, "print('first')")
	paste(second, "print('second')")
	second.WaitText("#drafts", "print('first')")
	second.Visit("/playground/")
	shows(second, "print('second')")
	second.Click("#reset")
	second.Visit("/playground/")
	second.Shoot("playground-drafts")
	second.Select("#drafts", "print('second')")
	shows(second, "print('second')")
	first.Eval("location.reload()", nil)
	first.WaitText("#drafts", "print('second')")
	shows(first, "print('first')")

	// Both clicks of a double click reach the server, with the same revision.
	second.Visit("/profile/")
	second.Select("#maxTurns", "12")
	var statuses []string
	second.Eval(`{
		const form = document.getElementById("settings"), body = new URLSearchParams(new FormData(form, document.getElementById("save")));
		const save = () => fetch(form.getAttribute("action"), {method: "POST", body}).then(r => r.text());
		Promise.all([save(), save()]).then(pages => pages.map(page => new DOMParser().parseFromString(page, "text/html").getElementById("status").textContent));
	}`, &statuses)
	assert.Equal(t, []string{"Saved.", "Saved."}, statuses)
}

func TestThePageAsksForAUnitAndForApproval(t *testing.T) {
	u := newUser(t)
	b, _ := u.browse("--language", "python")
	b.Visit("/profile/")
	b.Select("#maxMemoryBytes", "512")
	b.WaitText("#maxMemoryBytes-help", "give it a unit, such as 512 MiB")
	b.Expect("422")
	b.Follow("#save")
	assert.NoFileExists(t, filepath.Join(u.workspace, "gg.yaml"))
	b.Select("#maxMemoryBytes", "512 MiB")
	b.Eval(`document.querySelector('[name="grant.write-file"][value=ask]').click()`, nil)
	b.Follow("#save")

	b.Visit("/playground/")
	paste(b, "import gg\nfor name in 'abcd':\n try: gg.files.write_file(name, '<b>text')\n except gg.ApiError: print('no', name)")
	b.Narrow(func() {
		b.Click("#run")
		b.WaitText("#question", "<b>text")
		b.WaitInView("#question")
	})
	b.Shoot("playground-question")
	b.Narrow(func() {
		for i, answer := range []string{"no", "yes", "all"} {
			b.WaitFor(fmt.Sprintf(`document.querySelector('#question[data-number="%d"]')`, i+1))
			b.Eval(fmt.Sprintf(`document.querySelector("#question [value=%s]").click()`, answer), nil)
		}
		assert.Equal(t, "no a", b.Text("#logs pre"))
		b.WaitInView("#verdict")
	})
	assert.NoFileExists(t, filepath.Join(u.workspace, "a"))
	assert.FileExists(t, filepath.Join(u.workspace, "d"))
}

func TestAnotherServerGetsNothingThatOpensTheConsole(t *testing.T) {
	var mu sync.Mutex
	var heard []http.Header
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		heard = append(heard, r.Header.Clone())
		io.WriteString(w, "<p>Another server")
	}))
	defer other.Close()
	b, _ := newUser(t).browse()
	b.Allow(other.Listener.Addr().String())
	for _, path := range []string{"/", "/runs/", "/playground/"} {
		b.Visit(path)
		b.Loading(func() { b.Eval(fmt.Sprintf("location.href = %q", other.URL+path), nil) })
		var readable string
		b.Eval(`document.cookie + document.referrer + Object.keys(localStorage)`, &readable)
		assert.Empty(t, readable)
	}
	mu.Lock()
	defer mu.Unlock()
	require.GreaterOrEqual(t, len(heard), 3)
	for _, header := range heard {
		assert.Empty(t, header.Get("Cookie"))
		assert.NotContains(t, fmt.Sprint(header), b.Prefix)
	}

	// An address that is typed without the prefix finds its page.
	b.Visit("/playground/")
	b.Expect("401")
	b.Eval(fmt.Sprintf("location.href = %q", strings.TrimSuffix(b.URL, b.Prefix)+"/runs/?q=x"), nil)
	b.WaitText("h1", "Runs")
	assert.Equal(t, "/runs/?q=x", b.Location())
}
