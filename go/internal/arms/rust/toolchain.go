package rust

import (
	"os"
	"path"
	"slices"
	"strings"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/compiled"
)

var (
	rustTree  = language.Tree{Path: "toolchains/rust/wasi", Marker: "bin/rustc"}
	guestTree = language.Tree{Path: "packages/rust/guest", Marker: "crates/libgg.rlib"}
)

// compileFlags ask for the checks of a debug build, and for lines without the rest of the debug information.
var compileFlags = []string{
	"--edition=2024",
	"--target=wasm32-wasip1",
	"--error-format=json",
	"-Awarnings",
	"-Cdebuginfo=line-tables-only",
	"-Cembed-bitcode=no",
}

// jemallocTuning does for rustc's own allocator what language.MallocTuning does for glibc's.
const jemallocTuning = "MALLOC_CONF=thp:always,narenas:1,dirty_decay_ms:-1"

// lastWords are those of rustc, and of the LLVM inside it and inside the linker.
var lastWords = language.LastWords{
	OutOfMemory: `memory allocation of \d+ bytes failed|(rustc-)?LLVM ERROR: out of memory|` +
		`terminate called after throwing an instance of 'std::bad_alloc'`,
	OutOfStack: `thread '.*' .*has overflowed its stack|help: you can increase rustc's stack size`,
}

// toolchain is rustc, aimed at the standard library, the SDK and the library set.
type toolchain struct {
	rustc  language.Compiler
	linker *linker
	// module is the further argument for a code module, which may be one of outside tools.
	module string
	// hidePaths takes the host's paths out of rustc's output.
	hidePaths *strings.Replacer
}

func openToolchain(rust, guest string) (compiled.Toolchain, error) {
	crates, err := libraries(guest + "/crates")
	if err != nil {
		return nil, err
	}
	args := slices.Concat(compileFlags, []string{
		"--sysroot=" + rust, "-Ldependency=" + guest + "/deps", "-Ldependency=" + guest + "/crates", "-Lcrate=" + guest + "/runtime",
	})
	for _, crate := range crates {
		args = append(args, "--extern="+crateName(crate)+"="+crate)
	}
	linker, err := locateLinker(rust, guest)
	if err != nil {
		return nil, err
	}
	return &toolchain{
		rustc: language.Compiler{
			Path: rust + "/bin/rustc", Args: args, Trees: []string{rust, guest}, Env: []string{jemallocTuning}, LastWords: lastWords,
		},
		linker:    linker,
		module:    "--extern=gg_tools=" + guest + "/deps/libgg_tools.rlib",
		hidePaths: strings.NewReplacer(guest+"/", "", rust+"/", ""),
	}, nil
}

// libraries returns the paths of the crates in a folder.
func libraries(dir string) (paths []string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if path.Ext(entry.Name()) == ".rlib" {
			paths = append(paths, dir+"/"+entry.Name())
		}
	}
	return paths, nil
}

func crateName(library string) string {
	return strings.TrimSuffix(strings.TrimPrefix(path.Base(library), "lib"), ".rlib")
}

// step is a run of rustc that reads args from its input, so that it can start before they are known.
func (t *toolchain) step(stage string, args ...string) language.Compiler {
	step := t.rustc
	step.Stage, step.Args = stage, slices.Concat(step.Args, []string{"@" + language.StdinPath})
	step.Stdin = []byte(strings.Join(args, "\n"))
	return step
}

// run runs rustc, and says whose fault a failure is.
func (t *toolchain) run(ctx *language.Context, stage string, args ...string) error {
	dir, err := ctx.Dir()
	if err != nil {
		return err
	}
	return ctx.Step(t.step(stage, append(args, "--remap-path-prefix="+dir+"=")...), func(out language.Output) *language.Error {
		rejected := rejection(out.Stderr)
		// Any other status is a crash.
		if rejected == nil || out.Code != 1 {
			return nil
		}
		rejected.Message = t.hidePaths.Replace(rejected.Message)
		return rejected
	})
}
