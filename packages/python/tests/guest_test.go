// Package tests runs the Python arm against the real host. Most programs in testdata make their own assertions.
package tests

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
)

func read(t testing.TB, path ...string) string {
	data, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(data)
}

func attempt(t *testing.T, source string, options gg.Options) *gg.Result {
	t.Helper()
	options.Language = "python"
	if options.Workspace == "" {
		options.Workspace = t.TempDir()
	}
	sandbox, err := gg.NewSandbox(options)
	require.NoError(t, err)
	defer func() { assert.NoError(t, sandbox.Close()) }()
	result, err := sandbox.Run(t.Context(), source)
	require.NoError(t, err)
	return result
}

func run(t *testing.T, program string, options gg.Options) *gg.Result {
	t.Helper()
	result := attempt(t, read(t, program), options)
	require.True(t, result.OK, result.Error)
	return result
}

func TestResults(t *testing.T) {
	result := run(t, "testdata/results.py", gg.Options{Allow: []string{"shell"}})
	require.Len(t, result.Views, 1)
	assert.Equal(t, "n\uFFFD!", result.Views[0].Body)
	assert.Equal(t, "done", result.Summary)
}

func TestErrorsWithNoWorkspaceMounted(t *testing.T) {
	run(t, "testdata/errors.py", gg.Options{SDKOnly: true})
}

func TestOnlyADirectoryCanBeEntered(t *testing.T) {
	run(t, "testdata/directories.py", gg.Options{})
}

func TestTheLibraryTellsTheTruthOfFilesAndTime(t *testing.T) {
	t.Setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
	run(t, "testdata/system.py", gg.Options{})
}

func TestThreadPoolsWorkAndTheirCallsOverlap(t *testing.T) {
	assert.Equal(t, []string{"left to the end"}, run(t, "testdata/pools.py", gg.Options{Allow: []string{"shell"}}).Logs)
}

func TestLibraries(t *testing.T) {
	run(t, "testdata/libraries.py", gg.Options{})
}

func TestPackagesWorkAndTouchNothingOutside(t *testing.T) {
	assert.Empty(t, run(t, "testdata/packages.py", gg.Options{}).Notices)
}

func TestSubprocessGoesThroughTheShell(t *testing.T) {
	for _, unconfined := range []bool{false, true} {
		result := run(t, "testdata/processes.py", gg.Options{Allow: []string{"shell"}, Unconfined: unconfined})
		assert.Equal(t, []string{"shown"}, result.Logs)
		assert.Empty(t, result.Notices)
	}
}

func TestSubprocessNeedsTheShellsGrant(t *testing.T) {
	for _, call := range []string{`subprocess.run(["touch", "a"])`, `subprocess.Popen(["touch", "a"])`, `os.system("touch a")`} {
		workspace := t.TempDir()
		result := attempt(t, "import os, subprocess\n"+call, gg.Options{Workspace: workspace})
		assert.Regexp(t, `(?s)line 2.*ApiError.*shell`, result.Error)
		assert.NoFileExists(t, filepath.Join(workspace, "a"))
	}
}

func TestNoSourceOfChanceRepeats(t *testing.T) {
	first, second := run(t, "testdata/chance.py", gg.Options{}), run(t, "testdata/chance.py", gg.Options{})
	require.Len(t, first.Logs, 6)
	for i := range first.Logs {
		assert.NotEqual(t, first.Logs[i], second.Logs[i])
	}
}

func TestWhatIsLeftOpenIsWritten(t *testing.T) {
	workspace := t.TempDir()
	result := attempt(t, read(t, "testdata/left_open.py"), gg.Options{Workspace: workspace})
	assert.Contains(t, result.Error, "after the writes")
	assert.Equal(t, []string{"no line end"}, result.Logs)
	assert.Equal(t, "held é", read(t, workspace, "held.txt"))
	assert.Equal(t, "plain and last", read(t, workspace, "plain.txt"))
	packed, err := gzip.NewReader(strings.NewReader(read(t, workspace, "packed.gz")))
	require.NoError(t, err)
	text, err := io.ReadAll(packed)
	require.NoError(t, err)
	assert.Equal(t, "packed", string(text))
}

func TestALongStackKeepsItsEndsHoweverTheFileWasSaved(t *testing.T) {
	source := read(t, "testdata/mutual_recursion.py")
	clean := attempt(t, source, gg.Options{})
	assert.Regexp(t, `(?s)in <module>.*\[9\d\d more frames omitted\].*in odd.*RecursionError`, clean.Error)
	assert.Less(t, len(clean.Error), 2000)
	assert.Equal(t, clean.Error, attempt(t, "\uFEFF"+strings.ReplaceAll(source, "\n", "\r\n"), gg.Options{}).Error)
}

func TestTheExampleSumsBySupplier(t *testing.T) {
	workspace := t.TempDir()
	orders := "\uFEFFsupplier,amount\r\nAcme,10.10\r\nBolt,3\r\nAcme,0.20\r\n"
	require.NoError(t, os.WriteFile(filepath.Join(workspace, "orders.csv"), []byte(orders), 0o644))
	run(t, "../../../examples/supplier_totals.py", gg.Options{Workspace: workspace})
	assert.Equal(t, "Acme: '10.30'\nBolt: '3'\n", read(t, workspace, "totals.yaml"))
}

func TestCollectionsKeepPaceWithTheHeap(t *testing.T) {
	run(t, "testdata/collector.py", gg.Options{Timeout: 2 * time.Minute})
}
