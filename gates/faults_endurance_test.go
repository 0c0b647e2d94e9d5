package gates_test

import (
	"context"
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/gg"
	"example.com/gg/internal/language"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/wasm"
	"example.com/gg/internal/wasm/leakcheck"
)

var turns = flag.Int("turns", 3*settled, "how many turns TestEndurance takes; memory is judged from 2,000 up")

const (
	// A round has one successful turn on each arm that has a checker. The others take the rest, being far quicker.
	round = 200
	// stride is how many turns lie between two readings of memory.
	stride = 7
	// settled is the turn by which memory should have found its level.
	settled = 1000
	// spareMiB is how much it may still grow, as the rarer ways to fail are first met.
	spareMiB = 16
	// pooledMiB is the most that the pool of guests' memories may hold. How full its warm slots are depends on which guests last had them.
	pooledMiB = 64
	// checkedShare says that one failure in so many is on an arm that has a checker.
	checkedShare = 8
)

// way is one way for a turn to fail.
type way func(*testing.T)

// marathon is an agent on each arm, all of which last as long as the test.
type marathon struct {
	agents         map[*language.Registered]*gg.Sandbox
	quick, checked []*language.Registered
	// Each list of ways is taken in rotation.
	quickWays, checkedWays []way
	workspace              string
}

func (m *marathon) open(t *testing.T, arm *language.Registered, timeout time.Duration) *gg.Sandbox {
	workspace := filepath.Join(m.workspace, arm.ID)
	require.NoError(t, os.MkdirAll(workspace, 0o700))
	agent, err := gg.NewSandbox(gg.Options{Language: arm.ID, Workspace: workspace, Allow: []string{"shell"}, Memory: 64 << 20, Timeout: timeout})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, agent.Close()) })
	return agent
}

func newMarathon(t *testing.T, workspace string) *marathon {
	m := &marathon{agents: map[*language.Registered]*gg.Sandbox{}, workspace: workspace}
	for _, arm := range registry.All() {
		m.agents[arm] = m.open(t, arm, 0)
		if arm.Checker == "" {
			m.quick = append(m.quick, arm)
			m.quickWays = append(m.quickWays, m.mishaps(arm)...)
		} else {
			m.checked = append(m.checked, arm)
		}
	}
	m.quickWays, m.checkedWays = append(m.quickWays, m.failures(t, m.quick)...), m.failures(t, m.checked)
	if m.quick == nil {
		m.quick, m.quickWays = m.checked, m.checkedWays
	}
	return m
}

// failures are all the arms' programs in failures/, with the arms taking turns.
func (m *marathon) failures(t *testing.T, arms []*language.Registered) []way {
	ways := map[string]way{}
	for _, arm := range arms {
		for stem, source := range gates.Programs(t, arm, "failures") {
			want := gates.Expect(t, source).Type
			ways[stem+" "+arm.ID] = func(t *testing.T) {
				agent := m.agents[arm]
				if want == sandbox.SandboxTimeout {
					agent = m.open(t, arm, 50*time.Millisecond)
				}
				result, err := agent.Run(t.Context(), source)
				require.NoError(t, err)
				assert.Equal(t, string(want), result.ErrorType, "%s on %s: %s", stem, arm.ID, result.Error)
			}
		}
	}
	var sorted []way
	for _, name := range slices.Sorted(maps.Keys(ways)) {
		sorted = append(sorted, ways[name])
	}
	return sorted
}

// mishaps are the failures that no program in failures/ can bring about.
func (m *marathon) mishaps(arm *language.Registered) []way {
	return []way{
		func(t *testing.T) { panicInAnOperation(t, arm) },
		func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
			defer cancel()
			_, err := m.agents[arm].Run(ctx, gates.Program(t, arm, "failures/loop"))
			assert.ErrorIs(t, err, context.DeadlineExceeded)
		},
		func(t *testing.T) {
			result, err := m.open(t, arm, 0).Run(t.Context(), strings.Repeat("x", gg.MaxSource+1))
			require.NoError(t, err)
			assert.Equal(t, string(sandbox.TranspileUnsupported), result.ErrorType)
		},
	}
}

func (m *marathon) take(t *testing.T, turn int) {
	if turn%10 == 0 {
		n := turn / 10
		fail := m.quickWays[(n-1-n/checkedShare)%len(m.quickWays)]
		if n%checkedShare == 0 && m.checkedWays != nil {
			fail = m.checkedWays[(n/checkedShare-1)%len(m.checkedWays)]
		}
		// What the way opens is closed with the subtest.
		t.Run(strconv.Itoa(turn), fail)
		return
	}
	arm := m.quick[turn/10%len(m.quick)]
	source := gates.Marked(t, arm, strconv.Itoa(turn))
	switch place := turn % round; {
	case place <= len(m.checked):
		arm = m.checked[place-1]
		source = gates.Marked(t, arm, strconv.Itoa(turn))
	case place%50 == 9:
		source = gates.Program(t, arm, "wire/shell")
	case place%10 == 8:
		source = gates.Program(t, arm, "wire/files")
	}
	result, err := m.agents[arm].Run(t.Context(), source)
	require.NoError(t, err)
	require.True(t, result.OK, "turn %d on %s: %s", turn, arm.ID, result.Error)
}

// rest takes a census once each agent is in the same state as at any other, and its last guest has been freed.
func (m *marathon) rest(t *testing.T, temp string) census {
	for arm, agent := range m.agents {
		_, err := agent.Run(t.Context(), gates.Marked(t, arm, "rest"))
		require.NoError(t, err)
	}
	time.Sleep(200 * time.Millisecond)
	return takeCensus(t, temp)
}

func TestEndurance(t *testing.T) {
	wasm.TuneHeap()
	workspace, temp := t.TempDir(), ownTemp(t)
	t.Run("turns", func(t *testing.T) {
		m := newMarathon(t, workspace)
		t.Logf("%d ways to fail on the arms without a checker, and %d on those with one", len(m.quickWays), len(m.checkedWays))
		first := min(settled, *turns/2)
		var before census
		var level, levelBefore float64
		var samples []float64
		for turn := 1; turn <= *turns; turn++ {
			m.take(t, turn)
			// The level is the median over a round, since the collector makes any one reading a matter of luck.
			if turn%stride == 0 {
				own, _ := residentMiB(t)
				samples = append(samples, own)
			}
			if turn%round == 0 {
				slices.Sort(samples)
				level, samples = samples[len(samples)/2], samples[:0]
			}
			if turn == first {
				before, levelBefore = m.rest(t, temp), level
				// On a busy machine one census can be a goroutine short, which would then pass for a leak.
				if again := m.rest(t, temp); again.goroutines > before.goroutines {
					before = again
				}
			}
			if turn%settled == 0 {
				t.Logf("turn %d: %.1f MiB resident, %+v", turn, level, takeCensus(t, temp))
			}
		}
		var after census
		for range 10 {
			if after = m.rest(t, temp); after.leaksSince(before) == nil {
				break
			}
		}
		t.Logf("at rest after turn %d: %+v; after turn %d: %+v", first, before, *turns, after)
		assert.NoError(t, after.leaksSince(before))
		if first == settled {
			assert.LessOrEqual(t, level, levelBefore+spareMiB, "resident memory")
			_, pooled := residentMiB(t)
			t.Logf("%.1f MiB in the pool", pooled)
			assert.LessOrEqual(t, pooled, float64(pooledMiB), "memory in the pool")
		}
	})
	assert.Empty(t, entries(t, temp), "after every agent has closed")
	assert.Empty(t, descendants(os.Getpid()))
}

// The test starts itself again under LeakSanitizer, after the turns of TestEndurance.
func TestNoNativeMemoryIsLost(t *testing.T) {
	if !leakcheck.Available() {
		require.Empty(t, os.Getenv("LD_PRELOAD"), "LeakSanitizer did not load")
		sanitizer, err := filepath.Abs(filepath.Join("..", os.Getenv("LSAN")))
		require.NoError(t, err)
		again := exec.CommandContext(t.Context(), "/proc/self/exe", "-test.run=^(TestEndurance|TestNoNativeMemoryIsLost)$", "-test.v", "-turns="+strconv.Itoa(2*round))
		again.Env = append(os.Environ(), "LD_PRELOAD="+sanitizer, "GO_TEST_WRAP=0", "XML_OUTPUT_FILE=", "TESTBRIDGE_TEST_ONLY=")
		output, err := again.CombinedOutput()
		require.NoError(t, err, "%s", output)
		assert.Contains(t, string(output), "--- PASS: "+t.Name())
		return
	}
	require.False(t, leakcheck.Leaked(), "by the tests before this one")
	leakcheck.Plant()
	assert.True(t, leakcheck.Leaked(), "the planted leak was missed")
}
