package cpp

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/compiled"
)

const (
	objectFile = "main.o"
	moduleFile = "main.wasm"
	// sdkAlias stands for the wasi-sdk's real path in everything that a model reads.
	sdkAlias = "/wasi-sdk"
	// lateArguments makes a tool wait for more arguments on its Stdin, one to a line, so that it can be started ahead.
	lateArguments = "@" + language.StdinPath
)

var (
	sdkTree   = language.Tree{Path: "toolchains/wasi_sdk/wasi_sdk", Marker: "bin/clang++", Override: "GG_WASI_SDK_HOME"}
	guestTree = language.Tree{Path: "packages/cpp/guest", Marker: "compile.flags"}
)

var lastWords = language.LastWords{OutOfMemory: `LLVM ERROR: out of memory|terminate called after throwing an instance of 'std::bad_alloc'`}

// toolchain is the commands that build a program. Only the flags that hold a path are made here; the rest come
// from packages/cpp/flags.bzl, through the guest's folder.
type toolchain struct {
	// quick takes libc++ from a prebuilt header module, and textual reads its headers.
	quick, textual headerMode
	link           language.Compiler
	// hidePaths takes the host's paths out of a tool's output.
	hidePaths *strings.Replacer
}

// headerMode is clang++ with one way to reach libc++. A code module serves only programs compiled in its own mode.
type headerMode struct {
	name  string
	clang language.Compiler
}

func (mode headerMode) with(stage string, args ...string) language.Compiler {
	step := mode.clang
	step.Stage, step.Args = stage, slices.Concat(step.Args, args)
	return step
}

func openToolchain(sdk, guest string) (compiled.Toolchain, error) {
	flags := map[string][]string{}
	for _, name := range []string{"compile", "module", "link"} {
		text, err := os.ReadFile(filepath.Join(guest, name+".flags"))
		if err != nil {
			return nil, err
		}
		flags[name] = strings.Fields(string(text))
	}

	sysroot := sdk + "/share/wasi-sysroot"
	tool := func(stage, name string, args ...[]string) language.Compiler {
		return language.Compiler{
			Stage: stage, Path: sdk + "/bin/" + name, Args: slices.Concat(args...), Trees: []string{sdk, guest},
			Env: []string{language.MallocTuning}, LastWords: lastWords,
		}
	}
	compile := slices.Concat(flags["compile"], []string{
		// After a crash, clang would otherwise preprocess the program again for a bug report.
		"-fno-crash-diagnostics",
		"-I" + guest + "/include",
		"-ffile-prefix-map=" + sdk + "=" + sdkAlias,
		"-ffile-prefix-map=" + guest + "/include/=",
	})
	return &toolchain{
		quick: headerMode{"quick", tool("compile", "clang++", compile, flags["module"], []string{
			// The module knows its headers by the guest's copies.
			"--sysroot=" + guest + "/share/wasi-sysroot",
			"-resource-dir=" + guest + "/lib/clang/22",
			"-ffile-prefix-map=" + guest + "/share=" + sdkAlias + "/share",
			"-ffile-prefix-map=" + guest + "/lib=" + sdkAlias + "/lib",
			"-fmodule-map-file=" + guest + "/libcxx.modulemap",
			"-fmodule-file=" + guest + "/libcxx.pcm",
		})},
		textual: headerMode{"textual", tool("compile", "clang++", compile, []string{"--sysroot=" + sysroot})},
		link: tool("link", "wasm-ld", []string{
			objectFile, "-o", moduleFile,
			"-L" + guest + "/lib",
			"-L" + sysroot + "/lib/wasm32-wasip1",
			"-L" + sdk + "/lib/clang/22/lib/wasm32-unknown-wasip1",
		}, flags["link"], []string{lateArguments}),
		hidePaths: strings.NewReplacer(guest+"/include/", "", guest+"/lib/", "", guest, sdkAlias, sdk, sdkAlias),
	}, nil
}

// run is Context.Step, with the toolchain's paths hidden from rejection.
func (t *toolchain) run(ctx *language.Context, step language.Compiler, rejection func(string) *language.Error) error {
	return ctx.Step(step, func(out language.Output) *language.Error { return rejection(t.hidePaths.Replace(out.Stderr)) })
}
