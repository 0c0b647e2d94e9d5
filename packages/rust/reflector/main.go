// Command reflector prints the Rust arm's catalogue, read from rustdoc's JSON of the SDK.
//
//	reflector RUSTDOC ROOT BINDINGS LIBRARIES
//
// ROOT is the crate's lib.rs, BINDINGS the generated file that it includes, and LIBRARIES the library set.
package main

import (
	"encoding/json"
	"fmt"
	"os"
)

func main() {
	if len(os.Args) != 5 {
		fmt.Fprintln(os.Stderr, "usage: reflector RUSTDOC ROOT BINDINGS LIBRARIES")
		os.Exit(2)
	}
	c, err := reflectSDK(os.Args[1], os.Args[2], os.Args[3], os.Args[4])
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(c)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
