// The builder makes the two folders that the Go arm compiles and links a program against.
//
//	builder stdlib OUT GO LIBRARIES SHELL_FILE...
//	builder sdk OUT STDLIB COMPONENT_TYPE SDK_FILE...
//
// In both, lib holds the archives that a program may import, and internal those that only the linker reads.
package main

import (
	"fmt"
	"os"
	"path/filepath"
)

var target = []string{"GOOS=wasip1", "GOARCH=wasm"}

func main() {
	steps := map[string]func(out, first, second string, files []string) error{"stdlib": buildStdlib, "sdk": buildSDK}
	if len(os.Args) < 6 || steps[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: builder stdlib OUT GO LIBRARIES SHELL_FILE... | sdk OUT STDLIB COMPONENT_TYPE SDK_FILE...")
		os.Exit(2)
	}
	if err := steps[os.Args[1]](os.Args[2], os.Args[3], os.Args[4], os.Args[5:]); err != nil {
		fmt.Fprintln(os.Stderr, "builder:", err)
		os.Exit(1)
	}
}

func archivePath(out, importPath string, public bool) string {
	if public {
		return filepath.Join(out, "lib", importPath+".a")
	}
	return filepath.Join(out, "internal", importPath+".a")
}

func copyFile(to, from string, mode os.FileMode) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return os.WriteFile(to, data, mode)
}
