// Command componentize wraps a wasip1 core module, which carries its component type, into a component.
//
//	componentize IN OUT
package main

import (
	"log"
	"os"

	"example.com/gg/internal/wasm/componentize"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: componentize IN OUT")
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		log.Fatalf("%s: %v", os.Args[1], err)
	}
}

func run(in, out string) error {
	module, err := os.ReadFile(in)
	if err != nil {
		return err
	}
	component, err := componentize.Wrap(module)
	if err != nil {
		return err
	}
	return os.WriteFile(out, component, 0o644)
}
