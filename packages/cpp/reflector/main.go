// Command reflector prints the C++ arm's catalogue, read from clang's comment AST of the SDK's headers.
//
//	reflector WASI_SDK UMBRELLA PRELUDE
//
// UMBRELLA is gg.hpp, at the root of the SDK's include directory. PRELUDE declares the library set.
package main

import (
	"encoding/json"
	"fmt"
	"os"
)

func main() {
	if len(os.Args) != 4 {
		fmt.Fprintln(os.Stderr, "usage: reflector WASI_SDK UMBRELLA PRELUDE")
		os.Exit(2)
	}
	c, err := reflectSDK(os.Args[1], os.Args[2], os.Args[3])
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(c)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
