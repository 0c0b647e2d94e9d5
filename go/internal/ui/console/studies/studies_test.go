package studies_test

import (
	"html"
	"io"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/study/report"
	"example.com/gg/internal/study/results"
	"example.com/gg/internal/study/trial"
	"example.com/gg/internal/ui/console/consoletest"
)

func TestEveryLinkOfAStudyLeadsToSomething(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "assets")
	large(t, dir)
	handler, seen := console(t, dir), map[string]bool{}
	for _, link := range regexp.MustCompile(`href="(/studies/[^"#]*)`).FindAllStringSubmatch(consoletest.Get(handler, "/studies/assets").Body.String(), -1) {
		if address := html.UnescapeString(link[1]); !seen[address] {
			seen[address] = true
			response := consoletest.Get(handler, address)
			assert.Equal(t, http.StatusOK, response.Code, address)
			assert.NotContains(t, response.Body.String(), "No trial matches", address)
		}
	}
	assert.Greater(t, len(seen), 140)
}

func TestDownloadsAreTheReportsForms(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	large(t, dir)
	study, err := results.Open(dir)
	require.NoError(t, err)
	r, err := report.Read(study)
	require.NoError(t, err)
	for name, write := range map[string]func(io.Writer) error{
		"report.json": r.WriteJSON, "report.csv": r.WriteSummaryCSV, "differences.csv": r.WriteDifferencesCSV, "trials.csv": r.WriteTrialsCSV,
	} {
		var want strings.Builder
		require.NoError(t, write(&want))
		response := consoletest.Get(console(t, dir), "/studies/out/"+name)
		assert.Equal(t, want.String(), response.Body.String())
		assert.Equal(t, "attachment; filename=out-"+name, response.Header().Get("Content-Disposition"))
	}
}

func TestOnlyAScriptedTrialAndItsRecordSaySo(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	manifest := plan("mixed", 2, []string{"sort"}, []string{"alpha"}, []string{"m", "n"})
	f := begin(t, dir, manifest)
	check := func(id string, scripted bool) {
		for _, address := range []string{"/studies/out/trials/" + id, "/studies/out/trials/" + id + "/record"} {
			response := consoletest.Get(console(t, dir), address)
			require.Equal(t, http.StatusOK, response.Code, address)
			assert.Equal(t, scripted, strings.Contains(response.Body.String(), report.ScriptedNote), address)
		}
	}
	f.start("sort.alpha.m.1")
	check("sort.alpha.m.1", true)

	manifest.Models[1].Scripted = false
	begin(t, dir, manifest)
	f.start("sort.alpha.n.1")
	check("sort.alpha.n.1", false)
	for label, scripted := range map[string]bool{"m": true, "n": false} {
		r := result("sort", "alpha", label, 1, trial.Pass)
		r.Version = trial.Version
		f.writeJSON(filepath.Join(results.TrialDir(dir, r.ID), results.ResultFile), r)
		check(r.ID, scripted)
	}
}

func TestLongListsArePagedAndManyRepeatsAreCounted(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	f := begin(t, dir, plan("many", 210, []string{"sort"}, []string{"alpha"}, []string{"m"}))
	for repeat := range 210 {
		f.finish(result("sort", "alpha", "m", repeat+1, trial.Pass))
	}
	handler := console(t, dir)
	for query, rows := range map[string]int{"": 200, "page=2": 10, "page=99": 10, "page=-1": 200, "page=x": 200, "task=other": 0} {
		assert.Equal(t, rows, strings.Count(consoletest.Get(handler, "/studies/out/trials?"+query).Body.String(), `scope="row"`), query)
	}
	assert.Contains(t, consoletest.Get(handler, "/studies/out").Body.String(), ">210 of 210</a>")
}

func TestWhatIsMissingOrDamagedIsNamed(t *testing.T) {
	parent := t.TempDir()
	assert.Contains(t, consoletest.Get(console(t, filepath.Join(parent, "absent")), "/studies/").Body.String(), "No studies yet")

	manifest := plan("good", 1, []string{"sort"}, []string{"alpha"}, []string{"m"})
	good := begin(t, filepath.Join(parent, "good"), manifest)
	good.start("sort.alpha.m.1")
	damaged := begin(t, filepath.Join(parent, "damaged"), manifest)
	damaged.write(filepath.Join(results.TrialDir(damaged.dir, "one"), results.ResultFile), []byte("{"))
	begin(t, filepath.Join(parent, "empty"), plan("empty", 1, nil, nil, nil))
	manifest.Version++
	begin(t, filepath.Join(parent, "newer"), manifest)

	for _, c := range []struct {
		address string
		status  int
		text    string
	}{
		{"", 200, "use a newer gg"},
		{"", 200, `href="/studies/good"`},
		{"newer", 422, "use a newer gg"},
		{"empty", 422, "names no model"},
		{"damaged", 422, "result.json is damaged"},
		{"damaged/report.json", 422, "result.json is damaged"},
		{"damaged/trials/one", 422, "result.json is damaged"},
		{"other", 404, "No such study"},
		{"good?model=other", 404, "No such model"},
		{"good?against=other", 404, "No such language"},
		{"good/manifest.json", 404, "No such page"},
		{"good/trials/other", 404, "No such trial"},
		{"damaged%2F..%2Fgood", 404, "No such study"},
		{"damaged/trials/..%2F..%2Fgood%2Ftrials%2Fsort.alpha.m.1/record", 404, "No such trial"},
	} {
		response := consoletest.Get(console(t, parent), "/studies/"+c.address)
		assert.Equal(t, c.status, response.Code, c.address)
		assert.Contains(t, response.Body.String(), c.text, c.address)
	}
}
