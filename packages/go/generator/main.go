// Command generator writes the Go guest's bindings: a function for each one that a WIT file's interfaces declare.
//
//	generator WIT OUT
//
// WIT is a parsed_wit's file. OUT belongs to the package in sdk/internal/wire, which holds what the generated code calls.
package main

import (
	"log"
	"os"

	"example.com/gg/wit"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: generator WIT OUT")
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		log.Fatalf("generating the Go guest's bindings: %v", err)
	}
}

func run(witPath, outPath string) error {
	parsed, err := wit.Read(witPath)
	if err != nil {
		return err
	}
	source, err := generate(parsed)
	if err != nil {
		return err
	}
	return os.WriteFile(outPath, source, 0o644)
}
