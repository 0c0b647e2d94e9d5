package wasm

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/wasm/wasmfile"
)

// withTable declares a table whose slots 1 to 70 add their index to their argument, and whose slot 71 has another type.
func withTable() string {
	var functions, names strings.Builder
	for i := 1; i <= 70; i++ {
		fmt.Fprintf(&functions, "(func $f%d (type $add) (i32.add (local.get 0) (i32.const %[1]d)))", i)
		fmt.Fprintf(&names, " $f%d", i)
	}
	return fmt.Sprintf(`(type $add (func (param i32) (result i32))) (table 72 72 funcref) %s (func $other)
		(elem (i32.const 1) func %s $other)`, &functions, &names)
}

func callSlot(index int) string {
	// The constants hold the opcode of a call through the table.
	return fmt.Sprintf(`(drop (f64.const 0x1.0001100001100p0)) (drop (i64.const 17))
		(call_indirect (type $add) (i32.const 1000) (i32.const %d))`, index)
}

func TestACallThroughTheTableReachesItsFunctionThoughTheTableLacksIt(t *testing.T) {
	for _, index := range []int{1, 2, 35, 36, 63, 64, 70} {
		program := must(inShell(withTable(), callSlot(index)))
		elements := wasmfile.Find(must(wasmfile.Split(program, 0)), wasmfile.Element).Body
		assert.Equal(t, elements[len(elements)-1], elements[len(elements)-2])
		assert.EqualValues(t, 1000+index, must(answer(t, Engine(index%2), program)))
	}
}

func TestABadCallThroughTheTableKeepsItsWords(t *testing.T) {
	for index, words := range map[int]string{0: "uninitialized element", 71: "type mismatch", 72: "out of bounds table access"} {
		_, err := answer(t, Cranelift, must(inShell(withTable(), callSlot(index))))
		assert.ErrorContains(t, err, words)
	}
}

func TestAProgramThatChangesItsTableKeepsIt(t *testing.T) {
	program, err := inShell(withTable(), "(table.copy (i32.const 1) (i32.const 9) (i32.const 1))"+callSlot(1))
	require.NoError(t, err)
	assert.EqualValues(t, 1009, must(answer(t, Cranelift, program)))
}
