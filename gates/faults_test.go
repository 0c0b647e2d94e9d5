package gates_test

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/sandbox"
)

// works runs an ordinary turn.
func works(t *testing.T, box *sandbox.Sandbox) {
	t.Helper()
	box.Views().EndTurn()
	require.NoError(t, gates.Failed(box.Run(t.Context(), gates.Marked(t, box.Language(), "well"))))
	require.NoError(t, gates.Shows(box, map[string]string{"marker": "well"}))
}

// ownTemp gives gg an empty folder for its temporary files.
func ownTemp(t *testing.T) string {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	return dir
}

func eachCheckedArm(t *testing.T, test func(*testing.T, *language.Registered)) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		if arm.Checker != "" {
			test(t, arm)
		}
	})
}

// signalDuring runs a turn, and signals the first process that it starts whose name is not among spared, and every
// later one of that name, since a process that dies while it waits for work is replaced.
// It returns that name, or "" if it saw no such process.
func signalDuring(signal syscall.Signal, spared map[string]bool, turn func()) (victim string) {
	// A child bears this process's name until it has become another program, and its parent waits for that.
	own, _ := os.ReadFile("/proc/self/comm")
	done := make(chan struct{})
	go func() {
		defer close(done)
		turn()
	}()
	for {
		for pid, name := range descendants(os.Getpid()) {
			if (victim == "" || victim == name) && !spared[name] && name+"\n" != string(own) && syscall.Kill(pid, signal) == nil {
				victim = name
			}
		}
		select {
		case <-done:
			return victim
		case <-time.After(time.Millisecond):
		}
	}
}

// Each process of a toolchain is killed in its turn: a linker that the compiler starts too.
func TestAKilledCompilerIsNotTheAuthorsFault(t *testing.T) {
	eachCheckedArm(t, func(t *testing.T, arm *language.Registered) {
		box, source := gates.Open(t, sandbox.Options{Language: arm}), gates.Marked(t, arm, "killed")
		killed := map[string]bool{}
		for range 12 {
			var outcome *sandbox.Outcome
			var err error
			victim := signalDuring(syscall.SIGKILL, killed, func() { outcome, err = box.Run(t.Context(), source) })
			if err == nil {
				require.Nil(t, outcome.Failure, "after the death of %s", victim)
				if victim == "" && len(killed) > 0 {
					break
				}
				continue // The signal came too late.
			}
			assert.Regexp(t, `toolchain failure(?s:.*)(signal|SIGKILL|Killed)`, err.Error())
			killed[victim] = true
		}
		assert.NotEmpty(t, killed)
		works(t, box)
	})
}

func TestAHungCompilerIsNotTheAuthorsFault(t *testing.T) {
	eachCheckedArm(t, func(t *testing.T, arm *language.Registered) {
		hang := true
		box := gates.Open(t, sandbox.Options{Language: gates.WithPrepare(arm, func(ctx *language.Context, program language.Program) (language.Prepared, error) {
			if hang {
				_, err := ctx.Run(language.Compiler{Stage: "compile", Path: "/bin/sh", Args: []string{"-c", "kill -STOP $$"}, Timeout: 300 * time.Millisecond})
				return language.Prepared{}, err
			}
			return arm.Arm.Prepare(ctx, program)
		})})
		_, err := box.Run(t.Context(), gates.Marked(t, arm, "hung"))
		assert.ErrorContains(t, err, "300ms")
		assert.Empty(t, descendants(os.Getpid()))

		// The real compiler, frozen, does not keep a turn from being cancelled.
		hang = false
		ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
		defer cancel()
		source := gates.Marked(t, arm, "frozen")
		signalDuring(syscall.SIGSTOP, nil, func() {
			for err = nil; err == nil; {
				_, err = box.Run(ctx, source)
			}
		})
		assert.ErrorIs(t, err, context.DeadlineExceeded)
		assert.Empty(t, descendants(os.Getpid()))
		works(t, box)
	})
}

func TestADamagedModuleBuildIsMadeAgain(t *testing.T) {
	damages := map[string]func([]byte) []byte{
		"cut short":   func(data []byte) []byte { return data[:len(data)/2] },
		"overwritten": func(data []byte) []byte { return []byte(strings.Repeat("?", len(data))) },
	}
	eachCheckedArm(t, func(t *testing.T, arm *language.Registered) {
		temp := ownTemp(t)
		box := gates.Open(t, sandbox.Options{Language: arm})
		built := gates.Load(t, box, gates.MarkedModule(t, arm, "kept"))
		for name, damage := range damages {
			require.NoError(t, filepath.WalkDir(temp, func(path string, entry fs.DirEntry, err error) error {
				if err != nil || !entry.Type().IsRegular() || !strings.Contains(path, language.ModuleDir(gates.Key)) {
					return err
				}
				return os.WriteFile(path, damage([]byte(gates.Read(t, path))), 0o600)
			}))
			assert.NoError(t, gates.Uses(t, box, gates.Key, "kept", func(ctx context.Context, source string) (*sandbox.Outcome, error) {
				return box.RunJob(ctx, sandbox.Job{Source: source, Modules: []*language.BuiltModule{built}})
			}), name)
		}
	})
}

func TestTemporaryFoldersThatWereSweptAwayAreMadeAgain(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		temp := ownTemp(t)
		box := gates.Open(t, sandbox.Options{Language: arm})
		works(t, box)
		require.NoError(t, os.RemoveAll(temp))
		require.NoError(t, os.Mkdir(temp, 0o700))
		works(t, box)
	})
}

// beforeCalls is an observer that acts as each operation begins.
type beforeCalls func()

func (beforeCalls) Started() error                         { return nil }
func (f beforeCalls) Called(string, []any) error           { f(); return nil }
func (beforeCalls) Returned(string, *apierror.Error) error { return nil }

func TestADeletedWorkspaceIsNotTheAuthorsFault(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		workspace := filepath.Join(t.TempDir(), "project")
		require.NoError(t, os.Mkdir(workspace, 0o700))
		box := gates.Open(t, sandbox.Options{
			Language: arm, Workspace: workspace, Observer: beforeCalls(func() { assert.NoError(t, os.RemoveAll(workspace)) }),
		})
		_, err := box.Run(t.Context(), gates.Program(t, arm, "wire/files"))
		assert.ErrorContains(t, err, "project has been deleted", "during a turn")
		_, err = box.Run(t.Context(), gates.Marked(t, arm, "late"))
		assert.ErrorContains(t, err, "project has been deleted", "before a turn")
		assert.NoDirExists(t, workspace)

		require.NoError(t, os.Mkdir(workspace, 0o700))
		_, err = box.Run(t.Context(), gates.Marked(t, arm, "late"))
		assert.ErrorContains(t, err, "project has been replaced")
	})
}

// panicInAnOperation returns a sandbox in which the first operation has panicked.
func panicInAnOperation(t *testing.T, arm *language.Registered) *sandbox.Sandbox {
	planted := true
	box := gates.Open(t, sandbox.Options{Language: arm, Refuse: func(operation.Row) string {
		if planted {
			planted = false
			panic("planted")
		}
		return ""
	}})
	_, err := box.Run(t.Context(), gates.Marked(t, arm, "lost"))
	assert.ErrorContains(t, err, "panic in a host function: planted")
	return box
}

func TestAPanicIsNotTheAuthorsFault(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		works(t, panicInAnOperation(t, arm))
		for step, broken := range map[string]*language.Registered{
			"preparing":  gates.WithSource(arm, func(string) string { panic("planted") }),
			"explaining": gates.WithFaults(arm, func(*language.Fault) { panic("planted") }),
			"building":   gates.WithModuleSource(arm, func(string) string { panic("planted") }),
		} {
			var modules []language.Module
			if step == "building" {
				modules = append(modules, gates.MarkedModule(t, arm, "lost"))
			}
			_, err := gates.RunWith(t.Context(), gates.Open(t, sandbox.Options{Language: broken}), gates.Program(t, arm, "failures/throw"), modules...)
			assert.ErrorContains(t, err, "planted", step)
		}
	})
}
