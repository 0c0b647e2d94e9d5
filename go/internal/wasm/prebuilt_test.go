package wasm

import (
	"io"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/bytecodealliance/wasmtime-go/v48"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// scribbler has 8 MiB of memory, whose bytes add up to 6. scribble grows it, returns the sum that it finds, and
// writes at every step. It also throws, for which the engine makes a second memory.
const scribbler = `(component
  (core module $m
    (memory 128) (tag $thrown)
    (data (i32.const 0) "\01") (data (i32.const 70000) "\02") (data (i32.const 8388607) "\03")
    (func (export "scribble") (param $pages i32) (param $step i32) (result i64) (local $at i32) (local $sum i64)
      (block $caught (try_table (catch_all $caught) (throw $thrown)))
      (drop (memory.grow (local.get $pages)))
      (loop $add
        (local.set $sum (i64.add (local.get $sum) (i64.load8_u (local.get $at))))
        (local.set $at (i32.add (local.get $at) (i32.const 1)))
        (br_if $add (i32.lt_u (local.get $at) (i32.shl (memory.size) (i32.const 16)))))
      (loop $write
        (i32.store8 (i32.sub (local.get $at) (i32.const 1)) (i32.const 255))
        (local.set $at (i32.sub (local.get $at) (local.get $step)))
        (br_if $write (i32.gt_s (local.get $at) (i32.const 0))))
      (local.get $sum))
    (func (export "peek") (param i32) (drop (i32.load8_u (local.get 0)))))
  (core instance $i (instantiate $m))
  (func (export "scribble") (param "pages" u32) (param "step" u32) (result u64) (canon lift (core func $i "scribble")))
  (func (export "peek") (param "at" u32) (canon lift (core func $i "peek"))))`

func loadScribbler(t *testing.T) *Component {
	path := filepath.Join(t.TempDir(), "guest.cwasm")
	require.NoError(t, os.WriteFile(path, must(Precompile(must(wasmtime.Wat2Wasm(scribbler)))), 0o600))
	component := must(Load(path))
	t.Cleanup(component.Close)
	component.InstantiateAhead()
	return component
}

func callScribbler(t *testing.T, component *Component, memory int64, export string, result any, args ...any) error {
	linker, _ := probe()
	return linker.Run(t.Context(), component, Call{
		Export: export, Args: args, Result: result, Timeout: time.Minute, Memory: memory, Stdout: io.Discard, Stderr: io.Discard,
	})
}

func awaitSpare(t *testing.T, component *Component) {
	require.Eventually(t, func() bool {
		component.spare.mu.Lock()
		defer component.spare.mu.Unlock()
		return component.spare.ready != nil
	}, time.Minute, time.Millisecond)
}

func TestNoGuestSeesWhatAnEarlierOneWrote(t *testing.T) {
	component := loadScribbler(t)
	scribble := func() {
		// The smallest step writes to more pages than a memory is kept with.
		for _, step := range []uint32{100_003, 20_011, 4_001, 65_536, 1 << 30} {
			for _, pages := range []uint32{3, 0, 5} {
				var sum uint64
				assert.NoError(t, callScribbler(t, component, 16<<20, "scribble", &sum, pages, step))
				assert.EqualValues(t, 6, sum)
			}
		}
	}
	scribble()
	awaitSpare(t, component)
	var agents sync.WaitGroup
	for range 5 {
		agents.Go(scribble)
	}
	agents.Wait()
}

func TestAMemoryThatIsUsedAgainEndsWhereItFirstDid(t *testing.T) {
	component := loadScribbler(t)
	require.NoError(t, callScribbler(t, component, 16<<20, "scribble", new(uint64), uint32(4), uint32(1<<20)))
	awaitSpare(t, component)
	assert.ErrorContains(t, callScribbler(t, component, 16<<20, "peek", nil, uint32(8<<20)), "out of bounds")
	assert.NoError(t, callScribbler(t, component, 16<<20, "peek", nil, uint32(8<<20-1)))
}

func TestASpareInstanceDoesNotLiftTheCeiling(t *testing.T) {
	component := loadScribbler(t)
	require.NoError(t, callScribbler(t, component, 16<<20, "peek", nil, uint32(0)))
	awaitSpare(t, component)
	assert.ErrorIs(t, callScribbler(t, component, 1<<20, "peek", nil, uint32(0)), ErrTooLarge)
}
