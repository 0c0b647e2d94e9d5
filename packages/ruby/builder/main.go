// Command builder joins gg's glue to a Ruby that cannot be linked again, and generates the glue for the WIT's functions.
//
//	builder bindings WIT.json OUT.c OUT.rb
//	builder open RUBY.wasm GLUE.wasm OUT.wasm STUBS.wat
//	builder close MERGED.wasm OUT.wasm
//
// wasm-merge runs between the last two. Together the three do what a linker's --wrap would: the glue's __wrap_NAME takes the
// place of Ruby's NAME, and its __real_NAME is the original.
package main

import (
	"errors"
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	var err error
	switch args := os.Args[1:]; {
	case len(args) == 4 && args[0] == "bindings":
		err = writeBindings(args[1], args[2], args[3])
	case len(args) == 5 && args[0] == "open":
		err = open(args[1], args[2], args[3], args[4])
	case len(args) == 3 && args[0] == "close":
		err = closeUp(args[1], args[2])
	default:
		err = errors.New("usage: builder bindings WIT.json OUT.c OUT.rb | open RUBY GLUE OUT STUBS | close MERGED OUT")
	}
	if err != nil {
		log.Fatal(err)
	}
}
