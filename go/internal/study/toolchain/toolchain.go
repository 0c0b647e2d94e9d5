// Package toolchain knows the versions of each arm's tools, which the build reads from their pins.
package toolchain

import (
	"embed"
	"strings"
)

//go:embed *.versions
var files embed.FS

// Versions gives the version of each package that prepares or runs an arm's programs.
func Versions(arm string) (map[string]string, error) {
	text, err := files.ReadFile(arm + ".versions")
	versions := map[string]string{}
	for line := range strings.Lines(string(text)) {
		name, version, _ := strings.Cut(strings.TrimSpace(line), " ")
		versions[name] = version
	}
	return versions, err
}

// Engine is the release of wasmtime that this gg is linked with.
func Engine() string {
	arms, _ := files.ReadDir(".")
	versions, _ := Versions(strings.TrimSuffix(arms[0].Name(), ".versions"))
	return versions["wasmtime"]
}
