// Command precompile compiles WebAssembly to machine code for a baseline CPU, so that the output is the same on every
// machine and a shared cache can hold it.
//
//	precompile module|component IN OUT
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/bytecodealliance/wasmtime-go/v48"

	"example.com/gg/internal/wasm"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: precompile module|component IN OUT")
	}
	if err := run(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatalf("precompiling %s: %v", os.Args[2], err)
	}
}

func run(kind, in, out string) error {
	compile, known := map[string]func([]byte) ([]byte, error){"module": precompileModule, "component": wasm.Precompile}[kind]
	if !known {
		return fmt.Errorf("%q is neither module nor component", kind)
	}
	binary, err := os.ReadFile(in)
	if err != nil {
		return err
	}
	code, err := compile(binary)
	if err != nil {
		return err
	}
	return os.WriteFile(out, code, 0o644)
}

func precompileModule(binary []byte) ([]byte, error) {
	config := wasmtime.NewConfig()
	if err := config.SetTarget(wasm.BaselineTarget); err != nil {
		return nil, err
	}
	module, err := wasmtime.NewModule(wasmtime.NewEngineWithConfig(config), binary)
	if err != nil {
		return nil, err
	}
	return module.Serialize()
}
