package rust

import (
	"os"
	"slices"
	"strings"

	"example.com/gg/internal/language"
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
	"-Ccodegen-units=1",
	"-Cembed-bitcode=no",
}

// linkerFlags make a program a library whose exports are the shell's.
var linkerFlags = []string{
	"--no-entry",
	"--export=run",
	"--export=bound-operations",
	"--export=cabi_post_bound-operations",
	"--export=cabi_realloc",
	"--export=GG_SHELL_LINK_CHDIR",
	"--wrap=abort",
	"--wrap=exit",
	"-zstack-size=8388608",
	"--threads=1",
	"-lclang_rt.builtins",
}

// toolchain is rustc, aimed at the standard library, the SDK and the library set.
type toolchain struct {
	rustc language.Compiler
	// link is the further arguments for a whole program.
	link []string
	// module is the further argument for a code module, which may be one of outside tools.
	module string
	// hidePaths takes the host's paths out of rustc's output.
	hidePaths *strings.Replacer
}

func locateToolchain() (*toolchain, error) {
	rust, err := rustTree.Locate()
	if err != nil {
		return nil, err
	}
	guest, err := guestTree.Locate()
	if err != nil {
		return nil, err
	}
	crates, err := os.ReadDir(guest + "/crates")
	if err != nil {
		return nil, &language.Error{Band: language.Toolchain, Message: "the Rust guest is incomplete: " + err.Error()}
	}
	args := slices.Concat(compileFlags, []string{"--sysroot=" + rust, "-Ldependency=" + guest + "/deps", "-Ldependency=" + guest + "/crates"})
	for _, crate := range crates {
		name := strings.TrimSuffix(strings.TrimPrefix(crate.Name(), "lib"), ".rlib")
		args = append(args, "--extern="+name+"="+guest+"/crates/"+crate.Name())
	}
	link := []string{"-Clink-self-contained=no", "-Lnative=" + rust + "/lib/rustlib/wasm32-wasip1/lib"}
	// The shell needs the SDK, also in a program that never mentions it.
	for _, arg := range slices.Concat(linkerFlags, []string{guest + "/deps/libgg_shell.rlib", guest + "/crates/libgg.rlib"}) {
		link = append(link, "-Clink-arg="+arg)
	}
	return &toolchain{
		rustc:     language.Compiler{Path: rust + "/bin/rustc", Args: args, Trees: []string{rust, guest}, Env: []string{language.MallocTuning}},
		link:      link,
		module:    "--extern=gg_tools=" + guest + "/deps/libgg_tools.rlib",
		hidePaths: strings.NewReplacer(guest+"/", "", rust+"/", ""),
	}, nil
}

// run runs rustc, and says whose fault a failure is.
func (t *toolchain) run(ctx *language.Context, stage string, args ...string) error {
	dir, err := ctx.Dir()
	if err != nil {
		return err
	}
	step := t.rustc
	step.Stage, step.Args = stage, slices.Concat(step.Args, args, []string{"--remap-path-prefix=" + dir + "="})
	out, err := ctx.Run(step)
	if err != nil || out.Code == 0 {
		return err
	}
	// Any other status is a crash.
	if out.Code == 1 {
		if rejected := rejection(out.Stderr); rejected != nil {
			rejected.Message = t.hidePaths.Replace(strings.ReplaceAll(rejected.Message, dir+"/", ""))
			return rejected
		}
	}
	return step.Unexplained(out)
}
