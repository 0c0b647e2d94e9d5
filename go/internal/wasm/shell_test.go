package wasm

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bytecodealliance/wasmtime-go/v48"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/wasm/componentize"
	"example.com/gg/internal/wasm/wasmfile"
)

// world is the component type of `package test:shell; world w { export answer: func() -> u32; }`.
var world = sync.OnceValue(func() []byte {
	encoded := must(wasmtime.Wat2Wasm(`(component
		(@custom "wit-component-encoding" "\04\00")
		(type $w (component (export "test:shell/w" (component (export "answer" (func (result u32)))))))
		(export "w" (type $w)))`))
	return wasmfile.AppendSized([]byte{wasmfile.Custom}, append(wasmfile.AppendSized(nil, []byte("component-type")), encoded...))
})

const (
	importYield  = `(import "wasi_snapshot_preview1" "sched_yield" (func (result i32)))`
	importRandom = `(import "wasi_snapshot_preview1" "random_get" (func $random (param i32 i32) (result i32)))`
)

func inShell(imports, body string) ([]byte, error) {
	module := must(wasmtime.Wat2Wasm(fmt.Sprintf(
		`(module %s (memory (export "memory") 1) (func (export "answer") (result i32) %s))`, imports, body)))
	return componentize.AddShell(append(module, world()...))
}

func answer(t *testing.T, engine Engine, program []byte) (result uint32, err error) {
	component, err := engine.Compile(program)
	if err != nil {
		return 0, err
	}
	defer component.Close()
	linker, _ := probe()
	err = linker.Run(t.Context(), component, Call{
		Export: "answer", Result: &result, Timeout: time.Minute, Memory: 16 << 20, Stdout: io.Discard, Stderr: io.Discard,
	})
	return result, err
}

func TestProgramsThatShareAShellRunTheirOwnCodeInFreshMemory(t *testing.T) {
	var all sync.WaitGroup
	for i := range uint32(40) {
		imports := []string{"", importYield, importRandom, importYield + importYield}[i%4]
		program := must(inShell(imports, fmt.Sprintf(`(i32.store (i32.const 0) (i32.add (i32.load (i32.const 0)) (i32.const %d)))
			(i32.load (i32.const 0))`, i)))
		all.Go(func() {
			result, err := answer(t, Engine(i/4)%engineCount, program)
			assert.NoError(t, err)
			assert.Equal(t, i, result)
		})
	}
	all.Wait()
}

func TestAShellIsUsedAgainForAModuleThatImportsLess(t *testing.T) {
	wide := must(inShell(importYield+importRandom, "(i32.const 1)"))
	assert.Equal(t, wasmfile.Shell(wide), wasmfile.Shell(must(inShell(importRandom, "(i32.const 2)"))))
}

func TestABadImportSpoilsNoLaterProgram(t *testing.T) {
	before := wasmfile.Shell(must(inShell(importYield, "(i32.const 1)")))
	for name, bad := range map[string]string{
		"missing":     `(import "env" "missing" (func))`,
		"sched_yield": strings.Replace(importYield, "(result i32)", "(param f64)", 1),
		"counter":     `(import "env" "counter" (global i32))`,
	} {
		_, err := inShell(bad, "(i32.const 1)")
		assert.ErrorContains(t, err, name)
	}
	_, _ = inShell(`(import "$root" "[backpressure-inc]" (func))`, "(i32.const 1)")
	assert.Equal(t, before, wasmfile.Shell(must(inShell(importYield, "(i32.const 1)"))))
}

func TestOnlyTheProgramsFramesPointIntoItsCode(t *testing.T) {
	const opCall = 0x10
	// The adapter traps on a buffer that lies outside memory.
	program := must(inShell(importRandom, "(call $random (i32.const -64) (i32.const 8))"))
	_, err := answer(t, Cranelift, program)
	var stop *Stop
	require.ErrorAs(t, err, &stop)
	require.Greater(t, len(stop.Frames), 1)
	code := wasmfile.Find(must(wasmfile.Split(program, 0)), wasmfile.Code)
	last := len(stop.Frames) - 1
	for _, frame := range stop.Frames[:last] {
		assert.Less(t, frame.Offset, code.Start)
	}
	assert.Greater(t, stop.Frames[last].Offset, code.Start)
	assert.EqualValues(t, opCall, program[stop.Frames[last].Offset])
}
