package main_test

import (
	"bufio"
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
)

// runCommand is `gg run --json`, with a dummy key and nothing else of this process's environment.
func runCommand(t *testing.T, runs string, args ...string) *exec.Cmd {
	root, err := filepath.Abs("../../..")
	require.NoError(t, err)
	gg := exec.CommandContext(t.Context(), filepath.Join(root, os.Getenv("GG")), append([]string{"run", "--json", "--runs", runs}, args...)...)
	gg.Env = []string{"PATH=/usr/bin:/bin", "RUNFILES_DIR=" + filepath.Dir(root), "OPENAI_API_KEY=dummy", "TMPDIR=" + t.TempDir()}
	return gg
}

// lastTask returns the last Task that an agent has read, and the number of the scripted program that it asks for since.
func lastTask(request modeltest.Request) (task string, turn int) {
	for _, message := range request.Messages {
		if body, ok := strings.CutPrefix(message.Text, "Task\n----\n"); ok {
			task, turn = body, 1
		} else if message.Role == model.Assistant && strings.Contains(message.Calls[0].Arguments, "const task") {
			turn++
		}
	}
	return task, turn
}

// TestKilledRunsOfManyAgentsResume kills, at seeded points, a run whose seven agents spawn, fork, exec and wait.
func TestKilledRunsOfManyAgentsResume(t *testing.T) {
	source, err := os.ReadFile("testdata/family.js")
	require.NoError(t, err)
	server := modeltest.Serve(t, func(request modeltest.Request) modeltest.Step {
		task, turn := lastTask(request)
		return modeltest.Step{Programs: []string{fmt.Sprintf("const task = %q, turn = %d;\n%s", task, turn, source)}}
	})
	mostResumed := 0
	for seed := range uint64(16) {
		workspace, runs := t.TempDir(), t.TempDir()
		first := runCommand(t, runs, "r", "-l", "javascript", "--workspace", workspace, "--model", "openai/scripted", "--base-url", server.URL("openai"))
		stdout, err := first.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, first.Start())
		lines := bufio.NewScanner(stdout)
		require.True(t, lines.Scan())
		start, err := record.Decode(lines.Bytes())
		require.NoError(t, err)
		for range rand.New(rand.NewPCG(seed, 0)).IntN(280) {
			lines.Scan()
		}
		require.NoError(t, first.Process.Kill())
		_ = first.Wait() // it was killed

		id := start.Event.(record.SessionStarted).Run
		out, err := runCommand(t, runs, "--resume", id).CombinedOutput()
		require.NoError(t, err, "seed %d: %s", seed, out)
		mostResumed = max(mostResumed, bytes.Count(out, []byte("gg was stopped while your program")))

		data, err := os.ReadFile(filepath.Join(runs, id, record.FileName))
		require.NoError(t, err)
		members, ended, programs := map[string]bool{}, map[string]bool{}, map[string]bool{}
		var summary string
		_, err = record.Scan(bytes.NewReader(data), id, func(line record.Line) {
			switch event := line.Event.(type) {
			case record.State:
				for _, change := range event.Changes {
					if change.In == "members" {
						members[change.Key] = true
					}
				}
			case record.CodeExecution:
				program := fmt.Sprint(line.Agent, " ", event.Turn)
				assert.False(t, programs[program], "seed %d ran %s twice", seed, program)
				programs[program] = true
			case record.AgentEnded:
				ended[line.Agent] = event.Status == record.Completed
			case record.SessionSummary:
				summary = event.Summary
			}
		})
		require.NoError(t, err)
		assert.Equal(t, members, ended, "seed %d", seed)
		assert.Equal(t, strconv.Itoa(len(members)), summary, "seed %d did not gather %v", seed, slices.Sorted(maps.Keys(members)))
		ledger, err := os.ReadFile(filepath.Join(workspace, "ledger"))
		require.NoError(t, err)
		entries := slices.Sorted(slices.Values(strings.Fields(string(ledger))))
		assert.Equal(t, slices.Compact(slices.Clone(entries)), entries, "seed %d did something twice", seed)
	}
	assert.Positive(t, mostResumed, "no kill cut a program off")
}

// living returns the processes, zombies aside, that are in a session or in one of these namespaces.
func living(session int, namespaces []string) (found []string) {
	paths, _ := filepath.Glob("/proc/[0-9]*/stat") // the pattern is well formed
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			continue // it has just ended
		}
		fields := strings.Fields(string(data[bytes.LastIndexByte(data, ')')+1:]))
		namespace, _ := os.Readlink(filepath.Dir(path) + "/ns/pid")
		if fields[0] != "Z" && (fields[3] == strconv.Itoa(session) || slices.Contains(namespaces, namespace)) {
			found = append(found, string(data))
		}
	}
	return found
}

// TestCtrlCEndsEveryAgent interrupts sixteen agents: six in commands, three in loops, three in model calls and four in waits.
func TestCtrlCEndsEveryAgent(t *testing.T) {
	source, err := os.ReadFile("testdata/busy.ts")
	require.NoError(t, err)
	var stalled atomic.Int32
	server := modeltest.Serve(t, func(request modeltest.Request) modeltest.Step {
		task, _ := lastTask(request)
		if task == "model" {
			stalled.Add(1)
		}
		return modeltest.Step{Programs: []string{fmt.Sprintf("const task: string = %q;\n%s", task, source)}, Stall: task == "model"}
	})
	workspace := t.TempDir()
	gg := runCommand(t, t.TempDir(), "root", "-l", "typescript", "--timeout", "10m", "--max-turns", "1", "--workspace", workspace,
		"--model", "openai/scripted", "--base-url", server.URL("openai"))
	var out bytes.Buffer
	gg.Stdout, gg.Stderr, gg.SysProcAttr = &out, os.Stderr, &syscall.SysProcAttr{Setsid: true}
	require.NoError(t, gg.Start())
	busy := func() string {
		data, _ := os.ReadFile(filepath.Join(workspace, "busy")) // it is not there at first
		return string(data)
	}
	require.Eventually(t, func() bool { return stalled.Load() >= 3 && strings.Count(busy(), "\n") == 9 }, 2*time.Minute, 10*time.Millisecond)
	commands := strings.Fields(busy())
	require.Greater(t, len(living(gg.Process.Pid, commands)), 12)

	interrupted := time.Now()
	require.NoError(t, gg.Process.Signal(os.Interrupt))
	require.EqualError(t, gg.Wait(), "exit status 1")
	// The kernel may take a moment over a process that has been killed.
	require.EventuallyWithT(t, func(t *assert.CollectT) { assert.Empty(t, living(gg.Process.Pid, commands)) }, 30*time.Second, 5*time.Millisecond)
	t.Logf("all had ended after %s", time.Since(interrupted))
	assert.Contains(t, out.String(), `"status":"canceled"`)
	assert.NotContains(t, out.String(), `"type":"agent_ended"`, "each can be resumed")
}
