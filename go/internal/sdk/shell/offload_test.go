package shell_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/apierror/apierrortest"
	"example.com/gg/internal/sdk/shell"
	"example.com/gg/internal/workspace/files"
)

func offloading(t *testing.T) shell.Options {
	return shell.Options{Dir: t.TempDir(), TempDir: t.TempDir(), OutputDir: filepath.Join(t.TempDir(), "output"), Offload: &shell.Offload{MaxLines: 2, MaxChars: 10}}
}

func output(t *testing.T, options shell.Options, command string) string {
	t.Helper()
	result, err := open(t, options).Shell(t.Context(), command, nil, nil)
	require.NoError(t, err)
	assert.Equal(t, strings.Contains(result.Output, "stdout: "), result.Truncated)
	return result.Output
}

func TestOffload(t *testing.T) {
	options := offloading(t)
	workspace, err := files.Open(options.Dir, files.Options{OutputDir: options.OutputDir})
	require.NoError(t, err)
	defer workspace.Close()
	_, err = workspace.ReadFile(t.Context(), "/gg-output/1.stdout", nil, nil, nil)
	apierrortest.Fails(t, err, apierror.NotFound, "has been saved")

	// Each command has a Shell of its own, as after a resume.
	assert.Equal(t, "1\n2\n", output(t, options, "seq 2"))
	long := output(t, options, "seq 100; printf oops >&2")
	assert.Regexp(t, `^100\noops\n\[`, long)
	assert.Contains(t, long, "stdout: /gg-output/2.stdout, 100 lines; bytes per line p50 2, p95 2, p99 2; longest: line 100 (3), line 10 (2), line 11 (2), line 12 (2), line 13 (2)\n")
	assert.Contains(t, long, "stderr: /gg-output/2.stderr, 1 line;")
	assert.Regexp(t, `^€{10}\n\[`, output(t, options, "printf "+strings.Repeat("€", 11)))

	first, err := workspace.Load(t.Context(), "/gg-output/1.stdout", nil, nil, 0)
	require.NoError(t, err)
	assert.Equal(t, []string{"/gg-output/1.stdout", "1\n2\n"}, []string{first.Name, first.Text.Contents})
	matches, err := workspace.Search(t.Context(), "^42$", new(files.OutputRoot), nil)
	require.NoError(t, err)
	assert.Equal(t, []files.SearchMatch{{Path: "/gg-output/2.stdout", Line: 42, Text: "42"}}, matches)
	listed, err := workspace.ListDir(t.Context(), new(files.OutputRoot))
	require.NoError(t, err)
	assert.Len(t, listed, 6)

	_, err = workspace.WriteFile(t.Context(), "/gg-output/1.stdout", "", nil)
	apierrortest.Fails(t, err, apierror.Refused, "not written")
	apierrortest.Fails(t, workspace.EditFile(t.Context(), "/gg-output/1.stdout", "1", "", false, nil), apierror.Refused, "not written")
	_, err = workspace.ReadFile(t.Context(), "/gg-output/../output/1.stdout", nil, nil, nil)
	apierrortest.Fails(t, err, apierror.Refused, "outside")
}

func TestOutputThatCannotBeSaved(t *testing.T) {
	options := offloading(t)
	_, err := open(t, options).Shell(t.Context(), "head -c 67108870 /dev/zero", nil, nil)
	apierrortest.Fails(t, err, apierror.LimitExceeded, "holds only the first 67108864 of 67108870 bytes: the limit")
	require.NoError(t, os.Truncate(filepath.Join(options.OutputDir, "1.stdout"), 1<<30))
	assert.Contains(t, output(t, options, "seq 3"), "stdout: not saved: the limit")
	options.OutputDir = filepath.Join(options.OutputDir, "1.stdout", "below")
	assert.Contains(t, output(t, options, "seq 3"), "stdout: not saved: not a directory\nstderr: empty]")
}

func TestOnCommand(t *testing.T) {
	codes := map[string]*int32{}
	sh := open(t, shell.Options{Dir: t.TempDir(), TempDir: t.TempDir(), OnCommand: func(command string, code *int32, took time.Duration) {
		assert.Positive(t, took)
		codes[command] = code
	}})
	_, _ = sh.Shell(t.Context(), "exit 3", nil, nil)
	_, _ = sh.Shell(t.Context(), "sleep 600", new(0.01), nil)
	_, _ = sh.Shell(t.Context(), " ", nil, nil)
	assert.Equal(t, map[string]*int32{"exit 3": new(int32(3)), "sleep 600": nil}, codes)
}
