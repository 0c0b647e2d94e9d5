package rust

import (
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/gg/internal/language"
)

const wasmFile = "program.wasm"

// linkerFlags make a program a library whose exports are the shell's.
var linkerFlags = []string{
	"-flavor", "wasm",
	"--no-entry",
	"--export=run",
	"--export=cabi_realloc",
	"--wrap=abort",
	"--wrap=exit",
	"--stack-first",
	"-zstack-size=8388608",
	"--no-demangle",
	"--threads=1",
	"-O0",
	"-o", wasmFile,
}

// programInput is the program's objects, as one archive on the standard input.
var programInput = []string{"--whole-archive", language.StdinPath, "--no-whole-archive"}

// exportClash is all that the linker says of a program's function that has the name of an export but another type.
var exportClash = regexp.MustCompile(`(?m)function signature mismatch: (run|cabi_realloc)$`)

// linker is rustc's own lld. It opens its inputs in order, so with the program's objects last it can read the libraries
// while rustc is still at work.
type linker struct {
	lld language.Compiler
	// always is the libraries of every program. librarySet is the rest, which begin with the crates in librarySetNames.
	always, librarySet, librarySetNames []string
}

func locateLinker(rust, guest string) (*linker, error) {
	target := rust + "/lib/rustlib/wasm32-wasip1/lib"
	own := []string{
		guest + "/deps/libgg_shell.rlib", guest + "/crates/libgg.rlib",
		guest + "/runtime/libpanic_abort.rlib", guest + "/deps/libgg_instances.rlib",
	}
	std, err := libraries(target)
	if err != nil {
		return nil, err
	}
	l := &linker{
		lld: language.Compiler{
			Stage: "link", Path: rust + "/lib/rustlib/x86_64-unknown-linux-gnu/bin/rust-lld",
			Trees: []string{rust, guest}, Env: []string{language.MallocTuning}, LastWords: lastWords,
		},
		// Of two archives that define a symbol, the first is used.
		always: slices.Concat([]string{target + "/libc.a"}, std, []string{target + "/libclang_rt.builtins.a"}, own,
			[]string{guest + "/deps/libwasi_system.a", "@" + guest + "/deps/system.flags"}),
	}
	for _, dir := range []string{"/crates", "/deps"} {
		paths, err := libraries(guest + dir)
		if err != nil {
			return nil, err
		}
		for _, library := range paths {
			if slices.Contains(own, library) {
				continue
			}
			if l.librarySet = append(l.librarySet, library); dir == "/crates" {
				l.librarySetNames = append(l.librarySetNames, crateName(library))
			}
		}
	}
	return l, nil
}

// step links a program with the libraries of its modules. It leaves out the library set if nothing can have named it.
func (l *linker) step(source string, modules []string) language.Compiler {
	step := l.lld
	step.Args = slices.Concat(linkerFlags, l.always, modules)
	if len(modules) > 0 || slices.ContainsFunc(l.librarySetNames, func(name string) bool { return strings.Contains(source, name) }) {
		step.Args = append(step.Args, l.librarySet...)
	}
	step.Args = append(step.Args, programInput...)
	return step
}

// runLinker gives a step the program's objects, and returns the core module.
func runLinker(ctx *language.Context, step language.Compiler) (_ []byte, err error) {
	if step.Stdin, err = archiveObjects(ctx); err != nil {
		return nil, err
	}
	out, err := ctx.Run(step)
	if err == nil && out.Code != 0 && strings.Contains(out.Stderr, "duplicate symbol") {
		// A program may define a function of libc for itself, but only an object that comes first is sure to win.
		step.Args = slices.Concat(linkerFlags, programInput, step.Args[len(linkerFlags):len(step.Args)-len(programInput)])
		out, err = ctx.Run(step)
	}
	if err != nil {
		return nil, err
	}
	if clash := exportClash.FindStringSubmatch(out.Stderr); clash != nil {
		return nil, linkRejection("duplicate symbol: " + clash[1])
	}
	if out.Code == 0 {
		return ctx.ReadFile(wasmFile)
	}
	if rejected := linkRejection(out.Stderr); rejected != nil {
		return nil, rejected
	}
	return nil, step.Unexplained(out)
}

// archiveObjects packs the objects in the working directory in the format of ar.
func archiveObjects(ctx *language.Context) ([]byte, error) {
	dir, err := ctx.Dir()
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	archive := []byte("!<arch>\n")
	for _, entry := range entries {
		if path.Ext(entry.Name()) != ".o" {
			continue
		}
		object, err := ctx.ReadFile(entry.Name())
		if err != nil {
			return nil, err
		}
		// A member's header has its name, time, owner, group, mode and size.
		archive = fmt.Appendf(archive, "%-16s%-12d%-6d%-6d%-8o%-10d`\n", "program.o/", 0, 0, 0, 0o644, len(object))
		if archive = append(archive, object...); len(object)%2 == 1 {
			archive = append(archive, '\n')
		}
	}
	return archive, nil
}
