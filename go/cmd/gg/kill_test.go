package main_test

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
)

// ledgerTurns is how many programs the scripted model submits before it only finishes.
const ledgerTurns = 4

// TestKilledRunsResume kills gg at seeded points. Each operation of each program appends its own name to a ledger.
func TestKilledRunsResume(t *testing.T) {
	source, err := os.ReadFile("testdata/ledger.js")
	require.NoError(t, err)
	cutOff := 0
	for seed := range uint64(20) {
		server := modeltest.Serve(t, func(request modeltest.Request) modeltest.Step {
			turn := 0
			for _, message := range request.Messages {
				if message.Role == model.Assistant {
					turn++
				}
			}
			return modeltest.Step{Programs: []string{fmt.Sprintf("const turn = %d, last = %d;\n%s", turn, ledgerTurns, source)}}
		})
		workspace, runs := t.TempDir(), t.TempDir()
		first := runCommand(t, runs, "Keep a ledger.", "-l", "javascript", "--workspace", workspace, "--model", "openai/scripted", "--base-url", server.URL("openai"))
		stdout, err := first.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, first.Start())
		chance := rand.New(rand.NewPCG(seed, 0))
		lines := bufio.NewScanner(stdout)
		require.True(t, lines.Scan())
		start, err := record.Decode(lines.Bytes())
		require.NoError(t, err)
		for range chance.IntN(110) {
			lines.Scan()
		}
		time.Sleep(time.Duration(chance.IntN(2000)) * time.Microsecond)
		require.NoError(t, first.Process.Kill())
		_ = first.Wait() // it was killed

		out, err := runCommand(t, runs, "--resume", start.Event.(record.SessionStarted).Run).CombinedOutput()
		require.NoError(t, err, "seed %d: %s", seed, out)
		ledger, err := os.ReadFile(filepath.Join(workspace, "ledger"))
		require.NoError(t, err)
		entries := strings.Fields(string(ledger))
		assert.Equal(t, slices.Compact(slices.Sorted(slices.Values(entries))), entries, "seed %d did something twice", seed)

		// All that is missing from the ledger lies in the program that was cut off, after the calls that were said to have finished.
		requests := server.Requests()
		turn, notice := 0, map[int]string{}
		for _, message := range requests[len(requests)-1].Messages {
			if message.Role == model.Assistant {
				turn++
			} else if strings.Contains(message.Text, "was cut off") {
				notice[turn-1] = message.Text
				cutOff++
			}
		}
		for turn := 1; turn <= ledgerTurns; turn++ {
			for _, step := range "abc" {
				entry := strconv.Itoa(turn) + string(step)
				finished, begun, _ := strings.Cut(notice[turn], "had begun")
				switch {
				case notice[turn] == "" || strings.Contains(finished, "echo "+entry):
					assert.Contains(t, entries, entry, "seed %d", seed)
				case !strings.Contains(begun, "echo "+entry):
					assert.NotContains(t, entries, entry, "seed %d", seed)
				}
			}
		}
	}
	t.Logf("%d of the 20 kills cut a program off", cutOff)
	assert.Positive(t, cutOff)
}
