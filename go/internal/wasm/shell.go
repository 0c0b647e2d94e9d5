package wasm

// #include "bridge.h"
import "C"

import (
	"crypto/sha256"
	"runtime"
	"sync"
	"unsafe"

	"example.com/gg/internal/base/recent"
	"example.com/gg/internal/wasm/wasmfile"
)

type shellKey struct {
	engine Engine
	digest [sha256.Size]byte
}

// shells holds the machine code of the shells that were used last. One that it drops is freed by the collector.
var shells = recent.Cache[shellKey, *Component]{Size: 6}

// compileInShell compiles a core module, and its shell unless that was done for an earlier one.
func (e Engine) compileInShell(module, shell []byte) (*Component, error) {
	key := shellKey{e, sha256.Sum256(shell)}
	shared, found := shells.Get(key)
	if !found {
		var err error
		if shared, err = e.compile(e.get(), shell); err != nil {
			return nil, err
		}
		runtime.SetFinalizer(shared, (*Component).Close)
		shells.Put(key, shared)
	}
	defer runtime.KeepAlive(shared)
	var program *C.wasmtime_module_t
	if err := C.wasmtime_module_new(e.get(), (*C.uint8_t)(unsafe.SliceData(module)), C.size_t(len(module)), &program); err != nil {
		return nil, takeError(err)
	}
	component := shared.clone()
	component.program = program
	return component, nil
}

// spareLinks lends copies of a linker. A shell takes its program from the linker, so two cannot use one at once.
type spareLinks struct {
	create func() (*links, error)

	mu   sync.Mutex
	idle []*links
}

func (s *spareLinks) take() (*links, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	last := len(s.idle) - 1
	if last < 0 {
		return s.create()
	}
	l := s.idle[last]
	s.idle = s.idle[:last]
	return l, nil
}

func (s *spareLinks) giveBack(l *links) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = append(s.idle, l)
}

var blankModules = [engineCount]func() (*C.wasmtime_module_t, error){
	Cranelift:  sync.OnceValues(Cranelift.blankModule),
	Winch:      sync.OnceValues(Winch.blankModule),
	Optimising: sync.OnceValues(Optimising.blankModule),
	prebuilt:   sync.OnceValues(prebuilt.blankModule),
}

func (e Engine) blankModule() (*C.wasmtime_module_t, error) {
	var module *C.wasmtime_module_t
	binary := []byte("\x00asm\x01\x00\x00\x00")
	failure := C.wasmtime_module_new(e.get(), (*C.uint8_t)(&binary[0]), C.size_t(len(binary)), &module)
	return module, takeError(failure)
}

// instantiate makes an instance of a component in a store.
func (l *links) instantiate(g *Guest, store *C.wasmtime_context_t, component *Component, instance *C.wasmtime_component_instance_t) error {
	own := l
	if component.program != nil {
		blank, err := blankModules[component.engine]()
		if err != nil {
			return err
		}
		if own, err = l.spares.take(); err != nil {
			return err
		}
		defer func() {
			// A linker that still holds the program is not lent again.
			if own.setProgram(blank) == nil {
				l.spares.giveBack(own)
			}
		}()
		if err := own.setProgram(component.program); err != nil {
			return err
		}
	}
	if err := C.wasmtime_component_linker_instantiate(own.ptr, store, component.ptr, instance); err != nil {
		return g.instantiationError(err)
	}
	return nil
}

func (l *links) setProgram(program *C.wasmtime_module_t) error {
	root := C.wasmtime_component_linker_root(l.ptr)
	defer C.wasmtime_component_linker_instance_delete(root)
	name, size := borrow(wasmfile.ProgramImport)
	return takeError(C.wasmtime_component_linker_instance_add_module(root, name, size, program))
}
