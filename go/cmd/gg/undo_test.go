package main_test

import (
	"bufio"
	"encoding/json"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model/modeltest"
)

// treeOf gives each name's mode and contents.
func treeOf(t *testing.T, dir string) map[string]string {
	found := map[string]string{}
	assert.NoError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		text, _ := os.Readlink(path)
		if info.Mode().IsRegular() {
			var data []byte
			data, err = os.ReadFile(path)
			text = string(data)
		}
		found[path] = info.Mode().String() + " " + text
		return err
	}))
	return found
}

// TestKilledRunsAreUndone changes files through the SDK, plain I/O and commands, kills gg at a seeded point, and goes to any turn.
func TestKilledRunsAreUndone(t *testing.T) {
	source, err := os.ReadFile("testdata/vandal.py")
	require.NoError(t, err)
	names := []string{"a", "b", "a/a", "a/b", "b/a", ".hg", ".hg/HEAD", ".env"}
	changed := 0
	for seed := range uint64(8) {
		workspace, runs := t.TempDir(), t.TempDir()
		for _, name := range []string{"a/a", "b", ".hg/HEAD", ".env"} {
			require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(workspace, name)), 0o755))
			require.NoError(t, os.WriteFile(filepath.Join(workspace, name), []byte(name), 0o640))
		}
		// ends holds the tree at the end of each turn, as the next request finds it.
		var ends []map[string]string
		var mu sync.Mutex
		script := rand.New(rand.NewPCG(seed, 1))
		server := modeltest.Serve(t, func(modeltest.Request) modeltest.Step {
			mu.Lock()
			defer mu.Unlock()
			ends = append(ends, treeOf(t, workspace))
			var steps [][]any
			for range 8 {
				steps = append(steps, []any{script.IntN(3), script.IntN(5), names[script.IntN(len(names))], names[script.IntN(len(names))], strconv.Itoa(script.Int())})
			}
			encoded, err := json.Marshal(steps)
			assert.NoError(t, err)
			return modeltest.Step{Programs: []string{strings.Replace(string(source), "STEPS", string(encoded), 1)}}
		})
		run := runCommand(t, runs, "Make a mess.", "-l", "python", "--workspace", workspace, "--model", "openai/scripted", "--base-url", server.URL("openai"))
		stdout, err := run.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, run.Start())
		chance, lines := rand.New(rand.NewPCG(seed, 0)), bufio.NewScanner(stdout)
		for range 40 + chance.IntN(120) {
			require.True(t, lines.Scan())
			require.NotContains(t, lines.Text(), `"outcome":"error"`)
		}
		require.NoError(t, run.Process.Kill())
		_ = run.Wait() // it was killed

		mu.Lock()
		known := ends
		mu.Unlock()
		for _, turn := range []int{chance.IntN(len(known)), 0, len(known) - 1} {
			undo := runCommand(t, runs)
			undo.Args = []string{undo.Path, "undo", "--runs", runs, "--workspace", workspace, "--to", strconv.Itoa(turn)}
			before := treeOf(t, workspace)
			out, err := undo.CombinedOutput()
			require.NoError(t, err, "seed %d, turn %d: %s", seed, turn, out)
			require.Equal(t, known[turn], treeOf(t, workspace), "seed %d, turn %d: %s", seed, turn, out)
			if !assert.ObjectsAreEqual(before, known[turn]) {
				changed++
			}
		}
	}
	assert.Greater(t, changed, 8)
}
