package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/gg/signatures/libraryset"
)

// buildStdlib compiles the library set, with the shell in its runtime, and puts the compiler and the linker beside it.
func buildStdlib(out, goCommand, librariesFile string, shell []string) error {
	libraries, err := readLibraries(librariesFile)
	if err != nil {
		return err
	}
	// The go command refuses the links of a sandbox, so it runs in its real place.
	if goCommand, err = filepath.Abs(goCommand); err != nil {
		return err
	}
	if goCommand, err = filepath.EvalSymlinks(goCommand); err != nil {
		return err
	}
	goroot := filepath.Dir(filepath.Dir(goCommand))
	scratch, err := os.MkdirTemp("", "stdlib-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	overlay, err := writeOverlay(goroot, scratch, shell)
	if err != nil {
		return err
	}

	list := exec.Command(goCommand, slices.Concat([]string{
		"list", "-deps", "-export", "-trimpath", "-gcflags=all=-dwarf=false", "-overlay", overlay,
		"-f", "{{if .Export}}{{.ImportPath}} {{.Export}}{{end}}",
	}, libraries)...)
	list.Dir, list.Stderr = scratch, os.Stderr
	list.Env = append([]string{
		"GOROOT=" + goroot, "GOCACHE=" + scratch + "/cache", "GOPATH=" + scratch + "/path", "GOTMPDIR=" + scratch,
		"GOENV=off", "GOTOOLCHAIN=local", "GOPROXY=off", "CGO_ENABLED=0",
	}, target...)
	archives, err := list.Output()
	if err != nil {
		return fmt.Errorf("compiling the library set: %w", err)
	}
	for line := range strings.Lines(string(archives)) {
		importPath, archive, _ := strings.Cut(strings.TrimSpace(line), " ")
		if err := copyFile(archivePath(out, importPath, slices.Contains(libraries, importPath)), archive, 0o644); err != nil {
			return err
		}
	}
	for _, tool := range []string{"compile", "link"} {
		from := filepath.Join(goroot, "pkg", "tool", runtime.GOOS+"_"+runtime.GOARCH, tool)
		if err := copyFile(filepath.Join(out, "bin", tool), from, 0o755); err != nil {
			return err
		}
	}
	return nil
}

func readLibraries(file string) ([]string, error) {
	groups, err := libraryset.Read(file)
	var libraries []string
	for _, group := range groups {
		libraries = append(libraries, group.Names...)
	}
	return libraries, err
}
