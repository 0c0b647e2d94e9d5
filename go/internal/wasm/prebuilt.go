package wasm

// #include "bridge.h"
import "C"

import (
	"fmt"
	"unsafe"
)

// Precompile optimises a component for BaselineTarget, and returns a file for Load.
func Precompile(component []byte) ([]byte, error) {
	config := newConfig(Cranelift)
	C.gg_pool_instances(config, 0)
	target := C.CString(BaselineTarget)
	defer C.free(unsafe.Pointer(target))
	if err := C.wasmtime_config_target_set(config, target); err != nil {
		C.wasm_config_delete(config)
		return nil, takeError(err)
	}
	optimising := C.wasm_engine_new_with_config(config)
	defer C.wasm_engine_delete(optimising)
	compiled, err := prebuilt.compile(optimising, component)
	if err != nil {
		return nil, err
	}
	defer compiled.Close()
	var code C.wasm_byte_vec_t
	if err := C.wasmtime_component_serialize(compiled.ptr, &code); err != nil {
		return nil, takeError(err)
	}
	return []byte(takeString(&code)), nil
}

// Load maps a file that Precompile wrote. wasmtime refuses one made by another of its versions or for another CPU.
func Load(path string) (*Component, error) {
	name := C.CString(path)
	defer C.free(unsafe.Pointer(name))
	var ptr *C.wasmtime_component_t
	if err := C.wasmtime_component_deserialize_file(prebuilt.get(), name, &ptr); err != nil {
		return nil, fmt.Errorf("%s is damaged, or was built for another version of gg: %w", path, takeError(err))
	}
	return &Component{ptr: ptr, engine: prebuilt}, nil
}
