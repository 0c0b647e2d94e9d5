package studies_test

import (
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"example.com/gg/internal/study/results"
	"example.com/gg/internal/study/trial"
	"example.com/gg/internal/ui/console/consoletest"
)

func TestChartsLeadDownToATrialAndItsRecord(t *testing.T) {
	parent := t.TempDir()
	large(t, filepath.Join(parent, "languages"))
	b := consoletest.Open(t, console(t, parent))
	b.Visit("/studies/")
	assert.Contains(t, b.Text(".study"), "240 of 240 trials")
	b.Shoot("studies-list")

	b.Follow("a.study")
	assert.Contains(t, b.Text("#scripted"), "measure no model")
	assert.Contains(t, b.Text("#method"), "not adjusted for multiple comparisons")
	// Eight tasks that always pass are worth eight trials, whose lower limit is 8 / (8 + 1.96²).
	assert.Contains(t, b.Text("#rates .mark"), "100.0% 67.6% to 100.0%")
	var drawn float64
	b.Eval(`{
		const box = selector => document.querySelector("#rates " + selector).getBoundingClientRect();
		(box(".interval").left - box("svg").left) / box("svg").width;
	}`, &drawn)
	assert.InDelta(t, 0.676, drawn, 0.015)
	assert.Contains(t, b.Text("#gaps .mark.ahead"), "+50.0")
	assert.Equal(t, 120, b.Count("#grid a.square"))
	assert.Equal(t, 3, b.Count("#grid a.square.warn"))
	b.Shoot("studies-study")

	b.Follow("#differences .tabs a")
	assert.Contains(t, b.Text("#gaps .mark:last-of-type.behind"), "-50.0")
	b.Follow("#models a:last-child")
	b.Follow("#gaps .mark")
	assert.Equal(t, "/studies/languages/trials?language=beta&language=alpha&model=second", b.Location())
	assert.Equal(t, 48, b.Count("#trials tbody tr"))

	b.Visit("/studies/languages")
	b.Follow("#errors .mark")
	assert.Positive(t, b.Count("#trials tbody tr"))
	assert.Equal(t, b.Count("#trials tbody tr"), b.Count("#trials .error-count"))

	b.Visit("/studies/languages")
	b.Eval(`document.querySelector("#rates .mark.control").focus()`, nil)
	b.Loading(func() { b.Press(kb.Enter) })
	assert.Equal(t, []int{12, 12}, []int{b.Count("#trials .badge.ok"), b.Count("#trials .badge.bad")})
	b.Shoot("studies-trials")

	b.Follow("#trials tr:has(.bad) a")
	assert.Contains(t, b.Text("h1"), "build-order fail")
	assert.Contains(t, b.Text("#check .badge"), "exit 1")
	assert.Equal(t, "expected 3 lines\ngot 2\n", b.Text("#check pre"))
	b.Shoot("studies-trial")
	b.Follow("#record")
	assert.Contains(t, b.Text("main"), "Mend the ring buffer")

	b.Visit("/studies/languages")
	b.Follow("#grid a.square.warn")
	assert.Equal(t, "503 after 5 attempts", b.Text("#fault pre"))
	assert.Zero(t, b.Count("#record"))
}

func TestARunningStudyUpdatesItself(t *testing.T) {
	parent := t.TempDir()
	f := begin(t, filepath.Join(parent, "live"), plan("live", 1, []string{"sort"}, []string{"alpha", trial.Control}, []string{"m"}))
	release := f.hold()
	f.start("sort.alpha.m.1")
	b := consoletest.Open(t, console(t, parent))
	b.Visit("/studies/live")
	assert.Contains(t, b.Text("h1"), "running")
	assert.Equal(t, 2, b.Count("#grid td span.square"))
	b.Follow("#progress a")
	assert.Contains(t, b.Text("h1"), "under way")
	f.finish(result("sort", "alpha", "m", 1, trial.Pass))
	b.WaitText("h1", "sort pass")

	f.start("sort.tools.m.1")
	b.Visit("/studies/live")
	b.Shoot("studies-running")
	b.Eval(`document.querySelector("#turns .mark").focus()`, nil)
	release()
	b.WaitText("h1", "stopped")
	assert.Contains(t, b.Text("#progress"), "Interrupted")
	assert.Equal(t, 1, b.Count("#turns .mark:focus"))
}

func TestAnEmptyListWaitsForItsFirstStudy(t *testing.T) {
	parent := t.TempDir()
	b := consoletest.Open(t, console(t, parent))
	b.Visit("/studies/")
	assert.Contains(t, b.Text(".empty"), "No studies yet")
	begin(t, filepath.Join(parent, "first"), plan("first", 1, []string{"sort"}, []string{"alpha"}, []string{"m"}))
	b.WaitText(".study", "first")
}

func TestNamesAndOutputStayText(t *testing.T) {
	parent, name := t.TempDir(), `é <b> 50%?#`
	manifest := plan(hostile, 1, []string{hostile}, []string{hostile, "b"}, []string{hostile, "n"})
	manifest.Languages[0] = results.Language{ID: hostile, Name: hostile, Toolchain: map[string]string{hostile: hostile}}
	f := begin(t, filepath.Join(parent, name), manifest)
	r := result(hostile, hostile, hostile, 1, trial.Fail)
	r.ID, r.Errors, r.Check.Output = name, map[string]int{hostile: 1}, hostile
	f.finish(r)

	b := consoletest.Open(t, console(t, parent))
	b.Visit("/studies/")
	for _, link := range []string{"a.study", "#errors .mark", "#trials a", ""} {
		assert.Contains(t, b.Text("main"), hostile)
		assert.Zero(t, b.Count("main script, main img"))
		b.CheckNarrow()
		if link != "" {
			b.Follow(link)
		}
	}
	assert.Equal(t, hostile, b.Text("#check pre"))
}
