package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/bazelbuild/rules_go/go/runfiles"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"example.com/gg/gg"
)

func runfile(t *testing.T, variable string) string {
	path, err := runfiles.Rlocation(os.Getenv(variable))
	require.NoError(t, err)
	return path
}

// underNode returns what a program prints under the pinned Node.
func underNode(t *testing.T, workspace, source string) string {
	program := filepath.Join(t.TempDir(), "program.mjs")
	require.NoError(t, os.WriteFile(program, []byte(source), 0o600))
	var complaints strings.Builder
	node := exec.CommandContext(t.Context(), runfile(t, "NODE"), program)
	node.Dir, node.Stderr = workspace, &complaints
	printed, err := node.Output()
	require.NoError(t, err, complaints.String())
	return string(printed)
}

func tryWith(t *testing.T, options gg.Options, source string) *gg.Result {
	sandbox, err := gg.NewSandbox(options)
	require.NoError(t, err)
	defer func() { assert.NoError(t, sandbox.Close()) }()
	result, err := sandbox.Run(t.Context(), source)
	require.NoError(t, err)
	return result
}

func withShell(t *testing.T) gg.Options {
	return gg.Options{Language: "javascript", Workspace: t.TempDir(), Allow: []string{"shell"}}
}

// workspaceWith has a copy of each file.
func workspaceWith(t *testing.T, files ...string) string {
	workspace := t.TempDir()
	for _, file := range files {
		require.NoError(t, os.WriteFile(filepath.Join(workspace, filepath.Base(file)), []byte(read(t, file)), 0o600))
	}
	return workspace
}

// Each file of an archive is a program, which starts with the prelude and the archive's comment.
func TestProgramsPrintWhatTheyDoUnderNode(t *testing.T) {
	paths, err := filepath.Glob("testdata/node/*.txtar")
	require.NoError(t, err)
	count := 0
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		require.NoError(t, err)
		for _, program := range archive.Files {
			count++
			source := read(t, "testdata/node/prelude.js") + string(archive.Comment) + string(program.Data)
			t.Run(filepath.Base(path)+"/"+program.Name, func(t *testing.T) {
				want := underNode(t, t.TempDir(), source)
				require.NotEmpty(t, want)
				result := tryWith(t, withShell(t), source)
				assert.True(t, result.OK, result.Error)
				assert.Equal(t, want, strings.Join(result.Logs, "\n")+"\n")
			})
		}
	}
	assert.GreaterOrEqual(t, count, 110)
}

func TestURLsPassTheWebPlatformTests(t *testing.T) {
	workspace := workspaceWith(t, runfile(t, "URL_TESTS"), runfile(t, "URL_SETTERS"))
	logs := run(t, workspace, read(t, "testdata/web_platform.js")).Logs
	require.Len(t, logs, 1)
	count, err := strconv.Atoi(logs[0])
	require.NoError(t, err)
	assert.Greater(t, count, 1000)
}

// The declarations promise a few things that Node itself lacks, and those are not held against the guest.
func TestTheGuestHasWhatIsDeclared(t *testing.T) {
	workspace, source := workspaceWith(t, "values.json"), read(t, "testdata/declared.js")
	lacking := func() []string { return strings.Fields(read(t, filepath.Join(workspace, "lacking.txt"))) }
	underNode(t, workspace, source)
	// Node has this only while its output is a pipe.
	excused := append(lacking(), "node:process.stdout.compose", "node:process.stderr.compose")
	count, err := strconv.Atoi(run(t, workspace, source).Logs[0])
	require.NoError(t, err)
	assert.Greater(t, count, 2000)
	assert.Subset(t, excused, lacking())
}

func TestWhatTheLibraryCannotDoIsAnError(t *testing.T) {
	const imports = `import fs from "fs"; import cp from "child_process"; import crypto from "crypto"; import os from "os";` + "\n"
	for program, want := range map[string]string{
		`cp.execSync("printf '\\351'")`:                                         "pass as UTF-8",
		`cp.execSync("cat", { input: Buffer.of(0xe9) })`:                        "pass as UTF-8",
		`cp.spawn("true").kill()`:                                               "gg.shell.stop",
		`cp.spawnSync("true", { uid: 0 })`:                                      "option uid",
		`const c = cp.spawn("cat"); c.on("spawn", () => c.stdin.write("late"))`: "has started",
		`crypto.createHash("md4")`:                                              "There are md5, sha1",
		`os.homedir()`:                                                          "no home directory",
		`await (await fs.promises.open("/tmp/a", "w")).chown(0, 0)`:             "no chown",
	} {
		result := tryWith(t, withShell(t), imports+program)
		assert.Contains(t, result.Error, want, program)
		if assert.NotNil(t, result.Location, program) {
			assert.EqualValues(t, 2, result.Location.Line, program)
		}
	}
}

func TestCommandsNeedTheShellsGrant(t *testing.T) {
	const imports = `import cp from "child_process"; import { promisify } from "util";` + "\n"
	for _, call := range []string{
		`cp.execSync("touch made")`, `cp.spawnSync("touch", ["made"])`, `cp.exec("touch made")`, `cp.spawn("touch", ["made"])`,
		`await promisify(cp.execFile)("touch", ["made"])`,
	} {
		options := gg.Options{Language: "javascript", Workspace: t.TempDir()}
		result := tryWith(t, options, imports+call)
		assert.Contains(t, result.Error, "gg.shell.run is not available", call)
		if assert.NotNil(t, result.Location, call) {
			assert.EqualValues(t, 2, result.Location.Line, call)
		}
		assert.NoFileExists(t, filepath.Join(options.Workspace, "made"))
	}
}

func TestTypeScriptAndItsModulesUseTheLibrary(t *testing.T) {
	onArm(t, "typescript", func(a *agent) {
		a.load("digest", "digest.ts")
		outcome := a.run("use_digest.ts")
		assert.Nil(a, outcome.Failure)
		assert.Equal(a, []string{"900150983cd24fb0d6963f7d28e17f72"}, outcome.Logs)
		assert.Contains(a, a.fails("misuse_digest.ts").Text, "'toText' does not exist on type 'Buffer")
	})
}
