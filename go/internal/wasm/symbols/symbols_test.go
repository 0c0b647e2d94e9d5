package symbols_test

import (
	"encoding/binary"
	"os"
	"path"
	"slices"
	"testing"

	"github.com/bytecodealliance/wasmtime-go/v48"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/wasm/symbols"
)

// trapOffsets runs testdata/faults.c into its division by zero.
func trapOffsets(t *testing.T) (module []byte, offsets []uint64) {
	module, err := os.ReadFile("faults.wasm")
	require.NoError(t, err)
	store := wasmtime.NewStore(wasmtime.NewEngine())
	compiled, err := wasmtime.NewModule(store.Engine, module)
	require.NoError(t, err)
	instance, err := wasmtime.NewInstance(store, compiled, nil)
	require.NoError(t, err)
	_, err = instance.GetFunc(store, "run").Call(store, 0)
	var trap *wasmtime.Trap
	require.ErrorAs(t, err, &trap)
	for _, frame := range trap.Frames() {
		offsets = append(offsets, uint64(frame.ModuleOffset()))
	}
	return module, offsets
}

func TestAtFollowsInlinedCalls(t *testing.T) {
	module, offsets := trapOffsets(t)
	componentHeader := binary.AppendUvarint([]byte("\x00asm\x0d\x00\x01\x00\x01"), uint64(len(module)))

	for name, prefix := range map[string][]byte{"module": nil, "component": componentHeader} {
		t.Run(name, func(t *testing.T) {
			table, err := symbols.Read(slices.Concat(prefix, module))
			require.NoError(t, err)
			at := func(offset uint64) []symbols.Place {
				places := table.At(offset + uint64(len(prefix)))
				for i := range places {
					places[i].File = path.Base(places[i].File)
				}
				return places
			}
			assert.Equal(t, []symbols.Place{
				{Function: "divide", File: "faults.c", Line: 2, Column: 12},
				{Function: "mean", File: "faults.c", Line: 6, Column: 10},
			}, at(offsets[0]))
			caller := at(offsets[1])
			require.Len(t, caller, 1)
			assert.EqualValues(t, 13, caller[0].Line)
			assert.Empty(t, at(0))
			assert.Empty(t, at(1<<40))
		})
	}
}

func TestReadRefusesWhatItCannotUse(t *testing.T) {
	module, _ := trapOffsets(t)
	for name, data := range map[string][]byte{
		"empty":                nil,
		"text":                 []byte("int main() {}"),
		"cut short":            module[:len(module)-1],
		"no debug information": module[:8],
	} {
		_, err := symbols.Read(data)
		assert.Error(t, err, name)
	}
}
