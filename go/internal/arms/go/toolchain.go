package golang

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/gg/internal/language"
	"example.com/gg/internal/wasm/wasmfile"
)

const (
	archiveFile = "main.a"
	linkedFile  = "main.wasm"
)

// In each tree, lib holds what a program may import, and internal what only the linker reads.
var (
	stdlibTree = language.Tree{Path: "packages/go/stdlib", Marker: "bin/compile"}
	guestTree  = language.Tree{Path: "packages/go/guest", Marker: "component_type.o"}
)

// toolEnv names the target. A run is too short for the collector to be worth its time, unless the program is huge.
var toolEnv = []string{"GOOS=wasip1", "GOARCH=wasm", "GOGC=off", "GOMEMLIMIT=1GiB"}

// toolchain runs the two tools that `go build` would, without the go command's scan of sources and caches.
type toolchain struct {
	stdlib, guest string
	// componentType is the custom section that says which world a module is a guest of.
	componentType []wasmfile.Section
}

func locateToolchain() (*toolchain, error) {
	stdlib, err := stdlibTree.Locate()
	if err != nil {
		return nil, err
	}
	guest, err := guestTree.Locate()
	if err != nil {
		return nil, err
	}
	t := &toolchain{stdlib: stdlib, guest: guest}
	if err := t.readGuest(); err != nil {
		return nil, &language.Error{Band: language.Toolchain, Message: fmt.Sprintf("the Go guest is incomplete: %v", err)}
	}
	return t, nil
}

func (t *toolchain) readGuest() error {
	object, err := os.ReadFile(filepath.Join(t.guest, "component_type.o"))
	if err != nil {
		return err
	}
	sections, err := wasmfile.Split(object, 0)
	t.componentType = slices.DeleteFunc(sections, func(s wasmfile.Section) bool {
		name, _, _ := wasmfile.Sized(s.Body)
		return s.ID != wasmfile.Custom || !bytes.HasPrefix(name, []byte("component-type"))
	})
	return err
}

// build compiles a program and links it, with the code modules that it imports.
func (t *toolchain) build(ctx *language.Context, program language.Program) ([]byte, error) {
	if err := checkProgram(program.Source); err != nil {
		return nil, err
	}
	modules, err := t.importedModules(ctx, program)
	if err != nil {
		return nil, err
	}
	if err := ctx.WriteFile(programFile, []byte(program.Source)); err != nil {
		return nil, err
	}
	if err := t.compile(ctx, "main", programFile, archiveFile, modules); err != nil {
		return nil, err
	}
	search := append([]string{t.stdlib + "/lib", t.stdlib + "/internal", t.guest + "/lib", t.guest + "/internal"}, modules...)
	args := slices.Concat(eachWith("-L", search), []string{"-s", "-w", "-o", linkedFile, archiveFile})
	if err := t.run(ctx, "link", args, linkerRejection); err != nil {
		return nil, err
	}
	return ctx.ReadFile(linkedFile)
}

// compile makes an archive of one authored file, which goes by its base name from then on.
// search is the folders that hold code modules.
func (t *toolchain) compile(ctx *language.Context, importPath, file, archive string, search []string) error {
	dir, err := ctx.Dir()
	if err != nil {
		return err
	}
	args := slices.Concat(eachWith("-I", append([]string{t.stdlib + "/lib", t.guest + "/lib"}, search...)), []string{
		"-p", importPath, "-complete", "-e", "-nolocalimports", "-dwarf=false", "-pack", "-o", archive,
		"-trimpath", filepath.Join(dir, filepath.Dir(file)), file,
	})
	return t.run(ctx, "compile", args, func(output string) *language.Error { return compilerRejection(output, file) })
}

// run runs a tool, and says whose fault a failure is. rejection returns nil for output that does not blame the author.
func (t *toolchain) run(ctx *language.Context, tool string, args []string, rejection func(string) *language.Error) error {
	step := language.Compiler{Stage: tool, Path: t.stdlib + "/bin/" + tool, Args: args, Trees: []string{t.stdlib, t.guest}, Env: toolEnv}
	out, err := ctx.Run(step)
	if err != nil || out.Code == 0 {
		return err
	}
	if rejected := rejection(out.Stdout + out.Stderr); rejected != nil {
		return rejected
	}
	return step.Unexplained(out)
}

func eachWith(flag string, values []string) []string {
	var args []string
	for _, value := range values {
		args = append(args, flag, value)
	}
	return args
}
