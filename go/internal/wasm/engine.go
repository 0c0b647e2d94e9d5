// Package wasm runs WebAssembly components on wasmtime. It holds all of gg's cgo: wasmtime-go links the whole C API
// but wraps neither component calls, component host functions nor WASI p2.
//
// A guest always stops at its deadline, even while it sleeps, and nothing it does can crash the process.
package wasm

// #include "bridge.h"
import "C"

import (
	"errors"
	"sync"
	"unsafe"

	_ "github.com/bytecodealliance/wasmtime-go/v48" // links libwasmtime
	"golang.org/x/sys/unix"

	"example.com/gg/internal/wasm/wasmfile"
)

// MaxStack is the size of a guest's call stack, in bytes. An interpreter's loop takes some 2 KiB of it for each call
// that passes through C, and must reach its own limit first.
const MaxStack = 4 << 20

// BaselineTarget is the CPU that code compiled at build time assumes: every extension off, so that
// it is the same wherever it was built and runs wherever gg does.
const BaselineTarget = "x86_64-unknown-linux-gnu"

// Engine is a way to make machine code. The first two compile as fast as they can, because a program is compiled to run once.
type Engine int

const (
	// Cranelift takes any component.
	Cranelift Engine = iota
	// Winch compiles several times faster, to slower code. It refuses a component that uses exceptions.
	Winch
	// Optimising takes any component, and several times as long as Cranelift, for faster code.
	Optimising
	// prebuilt runs what Load returns, in memories from a pool.
	prebuilt
	engineCount
)

var engines = [engineCount]func() *C.wasm_engine_t{
	Cranelift: sync.OnceValue(func() *C.wasm_engine_t {
		config := newConfig(Cranelift)
		C.wasmtime_config_cranelift_opt_level_set(config, C.WASMTIME_OPT_LEVEL_NONE)
		C.wasmtime_config_cranelift_regalloc_algorithm_set(config, C.WASMTIME_REGALLOC_SINGLE_PASS)
		return C.wasm_engine_new_with_config(config)
	}),
	Winch:      sync.OnceValue(func() *C.wasm_engine_t { return C.wasm_engine_new_with_config(newConfig(Winch)) }),
	Optimising: sync.OnceValue(func() *C.wasm_engine_t { return C.wasm_engine_new_with_config(newConfig(Cranelift)) }),
	prebuilt: sync.OnceValue(func() *C.wasm_engine_t {
		config := newConfig(Cranelift)
		C.gg_pool_instances(config, poolSize())
		return C.wasm_engine_new_with_config(config)
	}),
}

// poolSize is how many memories prebuilt guests may have at once. A pool maps terabytes of addresses from the start, of which
// 4 GiB are writable, and the engine aborts if it cannot. So where those are limited there is no pool.
func poolSize() C.uint32_t {
	for _, resource := range []int{unix.RLIMIT_AS, unix.RLIMIT_DATA} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) != nil || limit.Cur != unix.RLIM_INFINITY {
			return 0
		}
	}
	trial, err := unix.Mmap(-1, 0, 4<<30, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS|unix.MAP_NORESERVE)
	if err != nil || unix.Munmap(trial) != nil {
		return 0
	}
	return 1024
}

func (e Engine) get() *C.wasm_engine_t { return engines[e]() }

func newConfig(engine Engine) *C.wasm_config_t {
	config := C.wasm_config_new()
	C.wasmtime_config_wasm_component_model_set(config, true)
	if engine == Winch {
		C.wasmtime_config_strategy_set(config, C.WASMTIME_STRATEGY_WINCH)
	}
	// Exceptions are built on GC support. With Winch they would panic in Rust, which ends the process.
	C.wasmtime_config_gc_support_set(config, engine == Cranelift)
	C.wasmtime_config_wasm_exceptions_set(config, engine == Cranelift)
	C.wasmtime_config_epoch_interruption_set(config, true)
	C.wasmtime_config_max_wasm_stack_set(config, MaxStack)
	C.wasmtime_config_async_stack_size_set(config, 2*MaxStack) // unused, but it may not be the smaller
	C.wasmtime_config_native_unwind_info_set(config, false)
	return config
}

// Component is machine code that any number of guests may run at once.
type Component struct {
	ptr    *C.wasmtime_component_t
	engine Engine
	// program is the core module that ptr imports, if that is a shell.
	program *C.wasmtime_module_t
	// Only a prebuilt component may have one.
	spare *spare
}

// TuneHeap has malloc give freed memory back promptly. That holds for the whole process, so it is for a main function to call.
func TuneHeap() { C.gg_tune_heap() }

// smallProgram is the size up to which a compilation's heap, a few MB, is kept for the next one.
const smallProgram = 256 << 10

// Compile compiles a component, or a core module that carries its shell, for this process.
func (e Engine) Compile(binary []byte) (*Component, error) {
	if len(binary) > smallProgram {
		defer func() {
			go func() { C.gg_release_heap() }() // The program need not wait for it.
		}()
	}
	if shell := wasmfile.Shell(binary); shell != nil {
		return e.compileInShell(binary, shell)
	}
	return e.compile(e.get(), binary)
}

func (e Engine) compile(engine *C.wasm_engine_t, binary []byte) (*Component, error) {
	var ptr *C.wasmtime_component_t
	err := C.wasmtime_component_new(engine, (*C.uint8_t)(unsafe.SliceData(binary)), C.size_t(len(binary)), &ptr)
	if err != nil {
		return nil, takeError(err)
	}
	return &Component{ptr: ptr, engine: e}, nil
}

// clone returns the same code, to be closed separately.
func (c *Component) clone() *Component {
	same := &Component{ptr: C.wasmtime_component_clone(c.ptr), engine: c.engine}
	if c.program != nil {
		same.program = C.wasmtime_module_clone(c.program)
	}
	return same
}

// Close frees the code once the guests that are running it have ended.
func (c *Component) Close() {
	c.spare.close()
	C.wasmtime_component_delete(c.ptr)
	if c.program != nil {
		C.wasmtime_module_delete(c.program)
	}
	c.ptr, c.program = nil, nil
}

func takeError(err *C.wasmtime_error_t) error {
	if err == nil {
		return nil
	}
	defer C.wasmtime_error_delete(err)
	var message C.wasm_name_t
	C.wasmtime_error_message(err, &message)
	return errors.New(takeString(&message))
}

func takeString(vec *C.wasm_byte_vec_t) string {
	defer C.wasm_byte_vec_delete(vec)
	return goString(vec)
}

func goString(vec *C.wasm_byte_vec_t) string {
	if vec == nil || vec.size == 0 {
		return ""
	}
	return string(unsafe.Slice((*byte)(unsafe.Pointer(vec.data)), vec.size))
}

// borrow passes s to a C function that does not keep it.
func borrow(s string) (*C.char, C.size_t) {
	return (*C.char)(unsafe.Pointer(unsafe.StringData(s))), C.size_t(len(s))
}
