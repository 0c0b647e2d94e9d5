package report_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model"
	"example.com/gg/internal/study/report"
	"example.com/gg/internal/study/results"
	"example.com/gg/internal/study/stats"
	"example.com/gg/internal/study/trial"
)

// study makes one model's trials. Each row is a language and then a word for each task, with a letter for each repeat:
// + passed, - failed, . not finished, and g, p or c for a kind of fault.
func study(label string, rows ...[2]string) (*results.Manifest, []trial.Result) {
	manifest := &results.Manifest{Name: "demo", Models: []results.Model{{Label: label}}}
	faults := map[rune]trial.FaultKind{'g': trial.GGFault, 'p': trial.ProviderFault, 'c': trial.CheckFault}
	var trials []trial.Result
	for _, row := range rows {
		manifest.Languages, manifest.Tasks = append(manifest.Languages, results.Language{ID: row[0]}), nil
		for i, word := range strings.Fields(row[1]) {
			name := "task" + strconv.Itoa(i+1)
			manifest.Tasks, manifest.Repeats = append(manifest.Tasks, results.Task{Name: name}), len(word)
			for j, letter := range word {
				t := trial.Result{
					ID: fmt.Sprint(name, ".", row[0], ".", j+1), Task: name, Language: row[0], Model: label, Repeat: j + 1,
					Verdict: trial.Pass, Turns: 2, Usage: model.Usage{Input: 1000, CacheRead: 200, CacheWrite: 30, Output: 4},
					Cost: new(0.1 * float64(i+1)), CompileMs: 10, DurationMs: 1500, Check: &trial.Check{ExitCode: new(0)},
				}
				switch letter {
				case '.':
					continue
				case '-':
					t.Verdict, t.Turns, t.CompileMs, t.Errors = trial.Fail, 5, 40, map[string]int{"program_throw": 2}
					t.Check.ExitCode = new(1)
				case 'g', 'p', 'c':
					t.Verdict, t.Turns, t.CompileMs, t.Errors = trial.Faulted, 90, 9000, map[string]int{"sandbox_trap": 1}
					t.Fault, t.Check = &trial.Fault{Kind: faults[letter], Message: "it broke"}, nil
				}
				trials = append(trials, t)
			}
		}
	}
	return manifest, trials
}

func mixed() (*results.Manifest, []trial.Result) {
	return study("small", [2]string{"tools", "++ ++ +- ++"}, [2]string{"one", "++ +- -- gp"}, [2]string{"two", "c. .. .. .."})
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, write(&out))
	return out.String()
}

func forms(t *testing.T, r *report.Report) map[string]string {
	t.Helper()
	return map[string]string{
		"table": written(t, r.WriteTable), "times": written(t, r.WriteTimes), "json": written(t, r.WriteJSON),
		"summary": written(t, r.WriteSummaryCSV), "differences": written(t, r.WriteDifferencesCSV), "trials": written(t, r.WriteTrialsCSV),
	}
}

// records reads CSV into a map for each row, by the header's names.
func records(t *testing.T, text string) (rows []map[string]string) {
	t.Helper()
	all, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	for _, cells := range all[1:] {
		row := map[string]string{}
		for i, name := range all[0] {
			row[name] = cells[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func TestFaultsAreCountedApartAndOnlyTheirCostIsKept(t *testing.T) {
	r := report.New(mixed())
	assert.Equal(t, []int{24, 17}, []int{r.Planned, r.Finished})
	one := r.Summaries[0]
	assert.Equal(t, []int{8, 3, 3}, []int{one.Trials, one.Passed, one.Failed})
	assert.Equal(t, report.Faults{GG: 1, Provider: 1}, one.Faults)
	assert.Equal(t, stats.Rate([]stats.Tally{{Passes: 2, Trials: 2}, {Passes: 1, Trials: 2}, {Trials: 2}}), one.PassRate)
	assert.InDelta(t, 3.5, one.Mean.Turns, 1e-12)
	assert.InDelta(t, 1234, one.Mean.Tokens(), 1e-12)
	assert.InDelta(t, 0.2, *one.Mean.Cost, 1e-12)
	assert.InDelta(t, 2.0, *one.TotalCost, 1e-12)
	assert.InDelta(t, 25, *r.Times[0].CompileMs, 1e-12)
	assert.Equal(t, map[string]int{"program_throw": 6}, one.Errors)

	two := r.Summaries[1]
	assert.Equal(t, report.Faults{Check: 1}, two.Faults)
	assert.Nil(t, two.PassRate)
	assert.Nil(t, two.Mean)
}

func TestDifferencesPairTasksAndSubtractTheControl(t *testing.T) {
	r := report.New(mixed())
	require.Len(t, r.Differences, 3)
	assert.Equal(t, report.Difference{Model: "small", Language: "one", Against: "two", Unpaired: 3}, r.Differences[0])
	d := r.Differences[1]
	assert.Equal(t, []any{"one", "tools", 3, 1}, []any{d.Language, d.Against, d.Pairs, d.Unpaired})
	// The differences are 0, -1/2 and -1/2, whose standard error is 1/6; t(2) is 4.302653.
	assert.InDelta(t, -1.0/3, d.Estimate.Value, 1e-12)
	assert.InDelta(t, -1.0/3+4.302653/6, d.Estimate.High, 1e-6)
}

func TestTheFormsAreAsStored(t *testing.T) {
	// Processors round the last digits differently.
	lastDigits := regexp.MustCompile(`(\.\d{9})\d+`)
	all := forms(t, report.New(mixed()))
	for file, got := range map[string]string{
		"table.txt": all["table"] + all["times"], "report.json.txt": all["json"],
		"csv.txt": all["summary"] + "\n" + all["differences"] + "\n" + all["trials"],
	} {
		want, err := os.ReadFile("testdata/" + file)
		require.NoError(t, err)
		assert.Equal(t, lastDigits.ReplaceAllString(string(want), "$1"), lastDigits.ReplaceAllString(got, "$1"), file)
	}
}

func TestTheOrderOfTrialsChangesNothing(t *testing.T) {
	manifest, trials := mixed()
	want, random := forms(t, report.New(manifest, trials)), rand.New(rand.NewPCG(1, 2))
	for range 20 {
		random.Shuffle(len(trials), func(i, j int) { trials[i], trials[j] = trials[j], trials[i] })
		before := slices.Clone(trials)
		require.Equal(t, want, forms(t, report.New(manifest, trials)))
		require.Equal(t, before, trials)
	}
}

func TestMeasuredTimesAreSeparable(t *testing.T) {
	untimed := func(all map[string]string) []any {
		var document map[string]any
		require.NoError(t, json.Unmarshal([]byte(all["json"]), &document))
		delete(document, "times")
		rows := slices.Concat(records(t, all["summary"]), records(t, all["trials"]))
		for _, row := range rows {
			for name := range row {
				if strings.HasSuffix(name, "_ms") {
					delete(row, name)
				}
			}
		}
		return []any{all["table"], all["differences"], document, rows}
	}
	manifest, trials := mixed()
	fast := forms(t, report.New(manifest, trials))
	for i := range trials {
		trials[i].CompileMs, trials[i].DurationMs = 123456, 654321
	}
	slow := forms(t, report.New(manifest, trials))
	assert.Equal(t, untimed(fast), untimed(slow))
	assert.Contains(t, slow["times"], "123,456 ms")
}

func TestScriptedResultsAreMarkedInEveryForm(t *testing.T) {
	for name, form := range forms(t, report.New(mixed())) {
		assert.NotContains(t, form, "no model", name)
	}
	byManifest, trials := mixed()
	byManifest.Models[0].Scripted = true
	manifest, byTrial := mixed()
	byTrial[0].Scripted = true
	for _, r := range []*report.Report{report.New(byManifest, trials), report.New(manifest, byTrial)} {
		all := forms(t, r)
		for name, form := range all {
			assert.Regexp(t, "measures? no model", form, name)
		}
		for _, row := range slices.Concat(records(t, all["summary"]), records(t, all["differences"]), records(t, all["trials"])) {
			assert.Equal(t, []string{"true", report.ScriptedNote}, []string{row["scripted"], row["note"]})
		}
	}
}

func TestModelsAreKeptApart(t *testing.T) {
	manifest, real := study("real", [2]string{"one", "+ +"}, [2]string{"two", "- -"})
	_, replayed := study("replay", [2]string{"one", "- -"}, [2]string{"two", "- +"})
	manifest.Models, manifest.Scripted = append(manifest.Models, results.Model{Label: "replay", Scripted: true}), true
	r := report.New(manifest, append(real, replayed...))
	assert.Equal(t, "Scripted replies: the results of replay measure no model.", r.ScriptedNote())
	rows := records(t, written(t, r.WriteDifferencesCSV))
	require.Len(t, rows, 2)
	assert.Equal(t, []string{"real", "false", "1", "newcombe"}, []string{rows[0]["model"], rows[0]["scripted"], rows[0]["difference"], rows[0]["method"]})
	assert.Equal(t, []string{"replay", "true", "-0.5"}, []string{rows[1]["model"], rows[1]["scripted"], rows[1]["difference"]})
}

func TestAFormulaStaysTextAndANegativeNumberStaysANumber(t *testing.T) {
	for _, text := range []string{"=SUM(A1,\"b\")", "+1", "-1", "@cell", "\t=1", "\r=1", " =1"} {
		manifest, trials := study(text, [2]string{text, "- g"}, [2]string{"tools", "+ +"})
		manifest.Name, trials[1].Task, trials[1].ID, trials[1].Fault.Message = text, text, text, text
		all := forms(t, report.New(manifest, trials))
		difference, summary := records(t, all["differences"])[0], records(t, all["summary"])[0]
		rows := records(t, all["trials"])
		fault := rows[slices.IndexFunc(rows, func(row map[string]string) bool { return row["verdict"] == "fault" })]
		for _, row := range []map[string]string{difference, summary, fault} {
			assert.Equal(t, slices.Repeat([]string{"'" + text}, 3), []string{row["study"], row["model"], row["language"]})
		}
		assert.Equal(t, slices.Repeat([]string{"'" + text}, 3), []string{fault["task"], fault["id"], fault["fault_message"]})
		assert.Equal(t, []string{"-1", "-1"}, []string{difference["difference"], difference["low"]})
	}
}

func TestTheTableFitsAndCannotDriveATerminal(t *testing.T) {
	for _, name := range []string{"a\x1b[2J\r\n\t\u009b\u202e\u2028\xffb", strings.Repeat("long", 60), strings.Repeat("語 ", 70), strings.Repeat("a-", 90)} {
		manifest, trials := study(name, [2]string{name, "++ -- gp"}, [2]string{name + "2", "+- ++ ++"})
		manifest.Name, manifest.Models[0].Scripted = name, true
		trials[0].Errors, trials[0].Input, trials[0].Cost = map[string]int{name: 1}, 9e9, new(1e6)
		all := forms(t, report.New(manifest, trials))
		for line := range strings.SplitSeq(all["table"]+all["times"], "\n") {
			assert.LessOrEqual(t, ansi.StringWidth(line), 100, line)
			assert.False(t, strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsGraphic(r) }), "%q", line)
		}
		assert.Contains(t, all["table"], "2,250,000,980", "a figure is never cut")
	}
}

func TestAStudyWithNoTrialsHasEveryForm(t *testing.T) {
	manifest, _ := mixed()
	for _, manifest := range []*results.Manifest{manifest, {}} {
		for name, form := range forms(t, report.New(manifest, nil)) {
			assert.NotRegexp(t, "NaN|Inf|null", form, name)
		}
	}
}

func TestAnUnknownCostIsNotZero(t *testing.T) {
	manifest, trials := study("free", [2]string{"one", "+"})
	trials[0].Cost = nil
	all := forms(t, report.New(manifest, trials))
	assert.NotRegexp(t, `"(cost|totalCost)"`, all["json"])
	assert.Empty(t, records(t, all["summary"])[0]["mean_cost"])
	assert.NotContains(t, all["table"], "0.0000")
}

func TestRoundingNeverClaimsNoneOrAll(t *testing.T) {
	assert.Equal(t, []string{"0.0%", "0.1%", "99.9%", "100.0%"},
		[]string{report.Percent(0), report.Percent(1e-5), report.Percent(1 - 1e-5), report.Percent(1)})
	assert.Equal(t, "<0.0001", report.Cost(1e-6))
}

func TestTrialsThatLackedAFeatureAreNamed(t *testing.T) {
	manifest, trials := mixed()
	trials[1].GaveUp = []string{"images"}
	want := fmt.Sprintf("gg did without images for %s in 1 of its %d trials: %s.", trials[1].Model, len(trials), trials[1].ID)
	assert.Contains(t, report.New(manifest, trials).Notes, want)
}
