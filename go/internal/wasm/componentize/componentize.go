// Package componentize wraps a wasip1 core module into a component, in process.
// The encoder is wit-component, itself built as a wasip1 module and compiled to machine code when gg is built.
package componentize

import (
	"encoding/binary"
	"fmt"
	"os"
	"sync"

	"github.com/bytecodealliance/wasmtime-go/v48"

	"example.com/gg/internal/base/installed"
)

// The runfiles paths of the encoder and of the preview1 reactor adapter.
const (
	encoderPath = "toolchains/componentizer/encoder.cwasm"
	adapterPath = "toolchains/componentizer/adapter.wasm"
)

type encoder struct {
	engine  *wasmtime.Engine
	module  *wasmtime.Module
	linker  *wasmtime.Linker
	adapter []byte
}

var load = sync.OnceValues(func() (*encoder, error) {
	code, err := installed.Path(encoderPath)
	if err != nil {
		return nil, err
	}
	adapter, err := installed.Path(adapterPath)
	if err != nil {
		return nil, err
	}
	e := &encoder{engine: wasmtime.NewEngine()}
	if e.adapter, err = os.ReadFile(adapter); err != nil {
		return nil, err
	}
	if e.module, err = wasmtime.NewModuleDeserializeFile(e.engine, code); err != nil {
		return nil, fmt.Errorf("loading the componentizer: %w", err)
	}
	e.linker = wasmtime.NewLinker(e.engine)
	return e, e.linker.DefineWasi()
})

// Load loads the encoder ahead of its first use.
func Load() error {
	_, err := load()
	return err
}

// Wrap makes a whole component of a core module that carries its component type.
// It is safe for concurrent use.
func Wrap(module []byte) ([]byte, error) {
	e, err := load()
	if err != nil {
		return nil, err
	}
	store := wasmtime.NewStore(e.engine)
	defer store.Close()
	store.SetWasi(wasmtime.NewWasiConfig())
	instance, err := e.linker.Instantiate(store, e.module)
	if err != nil {
		return nil, err
	}
	c := &caller{store: store, instance: instance}

	// component-new(binary: list<u8>, adapters: option<list<tuple<string, list<u8>>>>) -> result<list<u8>, string>
	var adapter []byte
	for _, part := range [][]byte{[]byte("wasi_snapshot_preview1"), e.adapter} {
		adapter = binary.LittleEndian.AppendUint32(adapter, uint32(c.put(part)))
		adapter = binary.LittleEndian.AppendUint32(adapter, uint32(len(part)))
	}
	const some, one = 1, 1
	at := c.call("local:wasm-tools/tools#component-new", c.put(module), len(module), some, c.put(adapter), one)
	if c.err != nil {
		return nil, fmt.Errorf("componentizing: %w", c.err)
	}
	memory := c.memory()
	result := memory[at:]
	payload := memory[binary.LittleEndian.Uint32(result[4:]):][:binary.LittleEndian.Uint32(result[8:])]
	if result[0] != 0 {
		return nil, fmt.Errorf("componentizing: %s", payload)
	}
	return append([]byte(nil), payload...), nil
}

// caller drives the encoder by the canonical ABI. After an error it does nothing.
type caller struct {
	store    *wasmtime.Store
	instance *wasmtime.Instance
	err      error
}

func (c *caller) memory() []byte {
	return c.instance.GetExport(c.store, "memory").Memory().UnsafeData(c.store)
}

func (c *caller) call(name string, args ...any) int32 {
	if c.err != nil {
		return 0
	}
	var result any
	result, c.err = c.instance.GetFunc(c.store, name).Call(c.store, args...)
	address, _ := result.(int32)
	return address
}

func (c *caller) put(data []byte) int32 {
	at := c.call("cabi_realloc", 0, 0, 4, len(data))
	if c.err == nil {
		copy(c.memory()[at:], data)
	}
	return at
}
