// Package tests holds the guest's Intl against Node's.
package tests

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	_ "time/tzdata"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
)

const heading = "// == "

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func run(t *testing.T, language, source string) *gg.Result {
	t.Helper()
	sandbox, err := gg.NewSandbox(gg.Options{Language: language, Workspace: t.TempDir()})
	require.NoError(t, err)
	defer func() { assert.NoError(t, sandbox.Close()) }()
	result, err := sandbox.Run(t.Context(), source)
	require.NoError(t, err)
	return result
}

func logs(t *testing.T, language, source string) []string {
	t.Helper()
	result := run(t, language, source)
	require.True(t, result.OK, "%s", result.Error)
	return result.Logs
}

// sameAsNode runs a program after the prelude, and compares the lines that it has shown.
func sameAsNode(t *testing.T, program string) {
	source := read(t, "testdata/prelude.js") + program + "\n"
	node := exec.CommandContext(t.Context(), filepath.Join(os.Getenv("TEST_SRCDIR"), os.Getenv("NODE")), "--input-type=module")
	node.Env = []string{"TZ=" + os.Getenv("TZ"), "LANG=en_US.UTF-8"}
	node.Stdin = strings.NewReader(source + `console.log(shown.join("\n"));`)
	want, err := node.CombinedOutput()
	require.NoError(t, err, "%s", want)
	require.NotEmpty(t, strings.TrimSpace(string(want)))

	// A view is not cut short, as the log of a long output would be.
	result := run(t, "javascript", source+`(await import("gg")).views.openText("shown", shown.join("\n"));`)
	require.True(t, result.OK, "%s", result.Error)
	require.Len(t, result.Views, 1)
	assert.Equal(t, string(want), result.Views[0].Body+"\n")
}

func TestProgramsShowWhatNodeShows(t *testing.T) {
	t.Setenv("TZ", "America/Chicago")
	files, err := filepath.Glob("testdata/programs/*.js")
	require.NoError(t, err)
	count := 0
	for _, file := range files {
		for _, section := range strings.Split(read(t, file), heading)[1:] {
			name, program, _ := strings.Cut(section, "\n")
			t.Run(name, func(t *testing.T) { sameAsNode(t, program) })
			count++
		}
	}
	assert.GreaterOrEqual(t, count, 50)
}

func TestTheDefaultZoneIsTheHosts(t *testing.T) {
	for _, zone := range []string{"UTC", "Europe/Oslo", ":Asia/Tokyo", "Australia/Lord_Howe"} {
		t.Run(zone, func(t *testing.T) {
			t.Setenv("TZ", zone)
			sameAsNode(t, `show(Intl.DateTimeFormat().resolvedOptions().timeZone);
				for (const month of [0, 6]) show(new Date(2026, month, 1, 12).toLocaleString("en", { timeZoneName: "long" }));`)
		})
	}
}

func TestAZoneWithoutANameFollowsDate(t *testing.T) {
	t.Setenv("TZ", "AAA-3:30BBB,M3.2.0,M11.1.0")
	assert.Equal(t, []string{"undefined", "12:00:00 GMT+3:30", "12:00:00 GMT+4:30"}, logs(t, "javascript", `
		console.log(Intl.DateTimeFormat().resolvedOptions().timeZone);
		for (const month of [0, 6]) console.log(new Date(2026, month, 1, 12).toLocaleTimeString("en-GB", { timeZoneName: "short" }));`))
}

func TestEverydayOptionsHoldOnBothArms(t *testing.T) {
	t.Setenv("TZ", "Asia/Tokyo")
	for _, language := range []string{"javascript", "typescript"} {
		t.Run(language, func(t *testing.T) {
			want := []string{"December 31, 2025", "file1 file2 file10", "$1,234.50", "1.234,50\u00a0€", "Asia/Tokyo", "yesterday few a, b, and c"}
			assert.Equal(t, want, logs(t, language, read(t, "testdata/everyday.js")))
		})
	}
}

func TestWhatIsLackingThrowsAtTheAuthorsLine(t *testing.T) {
	for call, words := range map[string]string{
		`(1).toLocaleString("sw-KE")`:                                    "no data for the locale sw-KE. It has these languages, in all their regions: ar, cs,",
		`["b", "a"].sort((a, b) => a.localeCompare(b, ["lt", "en"]))`:    "no data for the locale lt",
		`new Intl.NumberFormat("units")`:                                 "no data for the locale units",
		`new Intl.PluralRules("cy")`:                                     "no data for the locale cy",
		`new Date().toLocaleString("en", { timeZone: "Mars/Gale" })`:     "Invalid time zone specified: Mars/Gale",
		`new Date().toLocaleString("en", { calendar: "martian" })`:       "Invalid calendar : martian",
		`(1).toLocaleString("en", { numberingSystem: "roman" })`:         "Invalid numberingSystem : roman",
		`new Intl.Segmenter("ja", { granularity: "word" }).segment("語")`: "no dictionary",
	} {
		for _, language := range []string{"javascript", "typescript"} {
			t.Run(language+" "+call, func(t *testing.T) {
				result := run(t, language, "\n\n"+call+";\n")
				require.False(t, result.OK)
				report := fmt.Sprint(result.Error)
				assert.Contains(t, report, "RangeError")
				assert.Contains(t, report, words)
				assert.Regexp(t, `program\.[jt]s:3:`, report)
				assert.NotContains(t, report, "gg-internal")
			})
		}
	}
}

func TestTscRejectsWhatWouldNotRun(t *testing.T) {
	for source, name := range map[string]string{
		`new Intl.DurationFormat("en");`:       "DurationFormat",
		`new Intl.Locale("en").getWeekInfo();`: "getWeekInfo",
	} {
		report := fmt.Sprint(run(t, "typescript", source).Error)
		assert.Regexp(t, `(?s)TS\d+.*`+name, report)
	}
}

func TestLoopsOverManyValuesFinish(t *testing.T) {
	assert.Equal(t, []string{"item 0, item 1, item 9999", "$9,999.00", "1/8/70"}, logs(t, "javascript", read(t, "testdata/many.js")))
}
