package trial_test

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/config"
	"example.com/gg/internal/study/task"
	"example.com/gg/internal/study/trial"
)

func TestChecksThatEndBadlyAreFailures(t *testing.T) {
	for script, want := range map[string]trial.Check{
		"echo no; exit 3":             {ExitCode: new(3), Output: "no\n"},
		"kill -SEGV $$":               {},
		"sh -c absent-tool 2>&-":      {ExitCode: new(127)},
		"echo slow; sleep 600 & wait": {TimedOut: true, Output: "slow\n"},
	} {
		t.Run(script, func(t *testing.T) {
			b := newBench(t, script, finishing())
			if want.TimedOut {
				b.task = newTask(t, files{"check/run.sh": script, "task.yaml": "checkTimeoutSecs: 3"})
			}
			check := b.expect(trial.Fail).Check
			check.DurationMs = 0
			assert.Equal(t, want, *check)
		})
	}
	check := newBench(t, "cat /dev/zero", finishing()).expect(trial.Fail).Check
	assert.True(t, check.Truncated)
	assert.LessOrEqual(t, len(check.Output), 16<<10)
}

func TestChecksThatCannotRunAreFaults(t *testing.T) {
	b := newBench(t, "set -e; absent-tool; true", finishing())
	assert.Equal(t, 1, b.expectFault(trial.CheckFault, "the check needs absent-tool").Turns)
	b.script(finishing())
	t.Setenv("PATH", t.TempDir())
	b.expectFault(trial.CheckFault, "could not start")
}

// Modes do not bind root, for whom the first three cannot go wrong.
func TestAnAgentThatBreaksItsFoldersStillFails(t *testing.T) {
	for _, work := range []string{
		`chmod 0 ..`, `chmod 0 "$TMPDIR/.."`, `chmod 0 "$TMPDIR/../.."`, `chmod -R 0 .`, `rm -rf "$PWD" "$TMPDIR"`,
		`name=$(printf %0200d 0); while [ ${#PWD} -lt 3880 ]; do mkdir $name; cd $name; done; ln -s /nothing $(printf %0250d 0)`,
	} {
		t.Run(work[:min(len(work), 24)], func(t *testing.T) {
			b := newBench(t, "false", finishing(command(work)))
			assert.Equal(t, new(1), b.expect(trial.Fail).Check.ExitCode)
			assert.Empty(t, b.leftovers())
		})
	}
}

func TestACommandThatTheAgentShouldHaveMadeIsNoFault(t *testing.T) {
	contents := files{"check/run.sh": `chmod -f +x greet; PATH=$PWD:$PATH; greet`, "check/solution/greet": "true\n"}
	b := newBench(t, "true", finishing())
	b.task = newTask(t, contents)
	assert.Contains(t, b.expect(trial.Fail).Check.Output, "greet: command not found")
	assert.NoError(t, trial.Verify(t.Context(), b.task, config.Confinement{}))

	contents["check/run.sh"] = "absent-tool"
	b.script(finishing())
	b.task = newTask(t, contents)
	b.expectFault(trial.CheckFault, "the check needs absent-tool")
	assert.ErrorContains(t, trial.Verify(t.Context(), b.task, config.Confinement{}), "the check needs absent-tool")
}

func TestACommandThatTheAgentRemovedIsNoFault(t *testing.T) {
	contents := files{"check/run.sh": `set -e; chmod -Rf +x . ; PATH=$PWD/bin:$PATH; greet; absent-tool`, "workspace/bin/greet": "true\n"}
	b := newBench(t, "true", finishing(command("rm bin/greet")))
	b.task = newTask(t, contents)
	assert.Contains(t, b.expect(trial.Fail).Check.Output, "greet: command not found")

	b.script(finishing())
	b.expectFault(trial.CheckFault, "the check needs absent-tool")
}

func TestTheCheckIsConfined(t *testing.T) {
	private := files{"file": "text"}.Write(t, t.TempDir())
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	b := newBench(t, `
		try() { if (eval "$2") >/dev/null 2>&1; then echo "$1"; fi; }
		try workspace 'touch a'
		try temp 'touch "$TMPDIR/a"'
		try agents-temp 'test -e "$TMPDIR/agent"'
		try write-check 'touch "$CHECK/a" || echo >>"$CHECK/run.sh"'
		try key 'env | grep `+dummyKey+`'
		try read 'cat "`+private+`/file"'
		try network ': </dev/tcp/`+strings.Replace(listener.Addr().String(), ":", "/", 1)+`'`, finishing(command(`touch "$TMPDIR/agent"`)))
	assert.Equal(t, "workspace\ntemp\n", b.expect(trial.Pass).Check.Output)

	b.script(finishing())
	b.spec.Settings.Confinement = config.Confinement{AllowNetwork: true, AllowPaths: []string{private + ":ro"}}
	assert.Equal(t, "workspace\ntemp\nread\nnetwork\n", b.expect(trial.Pass).Check.Output)
}

func TestALinkCannotPassOffTheChecksFilesAsTheAnswer(t *testing.T) {
	contents := files{"check/run.sh": `exec 7<"$CHECK/expected"; cmp "$CHECK/expected" answer`, "check/expected": "42\n"}
	for work, verdict := range map[string]trial.Verdict{
		"ln -s /proc/self/fd/7 answer":                       trial.Fail,
		"ln -s /dev/fd fds; ln -s fds/7 answer; chmod 500 .": trial.Fail,
		"echo 42 >a; ln -s a answer":                         trial.Pass,
		"echo 42 >a; ln -s /workspace/a answer":              trial.Pass,
		`echo 42 >a; ln -s "$PWD/a" answer`:                  trial.Pass,
	} {
		t.Run(work, func(t *testing.T) {
			b := newBench(t, "true", finishing(command(work)))
			b.task = newTask(t, contents)
			b.expect(verdict)
		})
	}
	newBench(t, "./sh -c true && test -L dangling", finishing(command("ln -s /bin/sh sh; ln -s later dangling"))).expect(trial.Pass)
	// The control: made after links are cut, the same link passes.
	b := newBench(t, "true", finishing())
	contents["check/run.sh"] = "ln -s /proc/self/fd/7 answer; " + contents["check/run.sh"]
	b.task = newTask(t, contents)
	b.expect(trial.Pass)
}

func TestVerify(t *testing.T) {
	for want, contents := range map[string]files{
		"passes on the untouched workspace":  {"check/run.sh": "true"},
		"fails with the solution:\nnot that": {"check/run.sh": "echo not that; false", "check/solution/a": ""},
		"the check needs absent-tool":        {"check/run.sh": "absent-tool"},
	} {
		assert.ErrorContains(t, trial.Verify(t.Context(), newTask(t, contents), config.Confinement{}), want)
	}
}

func TestEachShippedTaskFailsUntouchedAndPassesWithItsSolution(t *testing.T) {
	const shipped = "../../../../studies/tasks"
	entries, err := os.ReadDir(shipped)
	require.NoError(t, err)
	require.Len(t, entries, 10)
	for _, entry := range entries {
		t.Run(entry.Name(), func(t *testing.T) {
			loaded, err := task.Load(filepath.Join(shipped, entry.Name()))
			require.NoError(t, err)
			assert.True(t, loaded.HasSolution())
			assert.NoError(t, trial.Verify(t.Context(), loaded, config.Confinement{}))
		})
	}
}

func TestEachShippedCheckSaysWhatItExpected(t *testing.T) {
	const shipped = "../../../../studies/tasks/"
	entries, err := os.ReadDir(shipped)
	require.NoError(t, err)
	for _, entry := range entries {
		for _, work := range []string{"true", "rm -r ./*"} {
			b := newBench(t, "true", finishing(command(work)))
			b.task = loadTask(t, shipped+entry.Name())
			assert.Regexp(t, `(?m)^Expected \S`, b.expect(trial.Fail).Check.Output, "%s after %s", entry.Name(), work)
		}
	}
}

func TestNoShippedCheckPassesWithoutReachingItsEnd(t *testing.T) {
	const shipped = "../../../../studies/tasks/"
	for name, c := range map[string]struct{ task, work string }{
		"node exits":       {"compare-versions", `echo 'process.exit(0);' >version.mjs`},
		"C exits":          {"ring-buffer", `echo 'void exit(int); __attribute__((constructor)) static void leave(void) { exit(0); }' >>ring.c`},
		"assert is hidden": {"ring-buffer", `echo '#define assert(claim)' >assert.h`},
		"bash exits":       {"prune-backups", `echo 'exit 0' >prune.sh`},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, "true", finishing(command(c.work+" && touch done")))
			b.task = loadTask(t, shipped+c.task)
			assert.NotContains(t, b.expect(trial.Fail).Check.Output, "error")
			assert.FileExists(t, filepath.Join(b.dir, trial.WorkspaceDir, "done"))
		})
	}
}
