package golang

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/compiled"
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

var lastWords = language.LastWords{
	OutOfMemory: `fatal error: (runtime: )?(out of memory|cannot allocate memory)`, OutOfStack: `fatal error: stack overflow`,
}

// toolEnv names the target. A run is too short for the collector to be worth its time, unless the program is huge.
var toolEnv = []string{"GOOS=wasip1", "GOARCH=wasm", "GOGC=off", "GOMEMLIMIT=1GiB"}

// toolchain runs the two tools that `go build` would, without the go command's scan of sources and caches.
type toolchain struct {
	stdlib, guest string
	// componentType is the custom section that says which world a module is a guest of.
	componentType []wasmfile.Section
}

func openToolchain(stdlib, guest string) (compiled.Toolchain, error) {
	t := &toolchain{stdlib: stdlib, guest: guest}
	return t, t.readGuest()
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

func (t *toolchain) Build(ctx *language.Context, source string, imported []language.Module) (compiled.Linked, error) {
	if err := checkProgram(source); err != nil {
		return compiled.Linked{}, err
	}
	var modules []string
	for _, module := range imported {
		modules = append(modules, language.ModuleDir(module.Key))
	}
	if err := t.compile(ctx, "main", programFile, archiveFile, modules); err != nil {
		return compiled.Linked{}, err
	}
	linked, err := t.link(ctx, modules)
	if err != nil {
		return compiled.Linked{}, err
	}
	core, lines, err := t.finish(linked)
	return compiled.Linked{Core: core, Explain: func(fault *language.Fault, component []byte) { explain(fault, component, lines) }}, err
}

// link links the program's archive. modules is the folders that hold code modules.
func (t *toolchain) link(ctx *language.Context, modules []string) ([]byte, error) {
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
	step := language.Compiler{
		Stage: tool, Path: t.stdlib + "/bin/" + tool, Args: args, Trees: []string{t.stdlib, t.guest}, Env: toolEnv, LastWords: lastWords,
	}
	return ctx.Step(step, func(out language.Output) *language.Error { return rejection(out.Stdout + out.Stderr) })
}

func eachWith(flag string, values []string) []string {
	var args []string
	for _, value := range values {
		args = append(args, flag, value)
	}
	return args
}
