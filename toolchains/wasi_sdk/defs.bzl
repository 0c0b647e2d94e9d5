"""Rules that compile C and C++ to wasm32-wasip1 with gg's wasi-sdk."""

WasmLibraryInfo = provider(
    doc = "What a wasm_library and its dependencies give to those who compile or link against it.",
    fields = {
        "archives": "depset of archives, whose members are linked on demand",
        "headers": "depset of headers",
        "includes": "depset of include directories",
        "objects": "depset of objects that are always linked",
    },
)

# The attribute through which a rule gets the tree. It is not in the exec configuration, because the same tree
# ships with gg and takes minutes to build.
WASI_SDK_ATTR = attr.label(default = "//toolchains/wasi_sdk", allow_single_file = True)

# Exceptions in the standard encoding, which libc++ is built with and wasmtime accepts.
EXCEPTION_FLAGS = ["-fwasm-exceptions", "-mllvm", "-wasm-use-legacy-eh=false"]

def clang_flags(sdk):
    """Returns the flags that aim clang at the tree `sdk` and keep the checkout's path out of its output."""
    return [
        "--target=wasm32-wasip1",
        "-no-canonical-prefixes",
        "--sysroot=%s/share/wasi-sysroot" % sdk.path,
        "-ffile-prefix-map=%s=/wasi-sdk" % sdk.path,
        "-fdebug-compilation-dir=.",
    ]

def _include_dirs(ctx):
    package = "/".join([part for part in [ctx.label.workspace_root, ctx.label.package] if part])
    dirs = [root + package + "/" + path for path in ctx.attr.includes for root in ["", ctx.bin_dir.path + "/"]]
    if not ctx.attr.includes:
        dirs = [header.path if header.is_directory else header.dirname for header in ctx.files.hdrs]
    return dirs

TIDY_ATTRS = {
    "_sdk": WASI_SDK_ATTR,
    "_tidy": attr.label(default = "@conda_clang_tidy//:env/bin/clang-tidy", allow_single_file = True),
    "_tidy_config": attr.label(default = "//:.clang-tidy", allow_single_file = True),
    "_tidy_files": attr.label(default = "@conda_clang_tidy//:files"),
}

def tidy(ctx, src, flags, inputs):
    """Lints one of this repository's own sources, in a rule that has TIDY_ATTRS.

    Args:
      ctx: The rule's context.
      src: The source.
      flags: The compiler's.
      inputs: All that the compiler would read.

    Returns:
      A stamp, which nothing need wait for.
    """
    stamp = ctx.actions.declare_file("_objects/%s/%s.tidy" % (ctx.label.name, src.basename))
    args = ctx.actions.args()
    args.add_all([stamp, ctx.file._tidy, "--quiet", "--config-file", ctx.file._tidy_config, src, "--"])
    args.add("-resource-dir=%s/lib/clang/22" % ctx.file._sdk.path)
    ctx.actions.run_shell(
        command = '"${@:2}" >"$1" 2>&1 || { cat "$1"; exit 1; }',
        arguments = [args, flags],
        inputs = depset([ctx.file._tidy, ctx.file._tidy_config] + ctx.files._tidy_files, transitive = [inputs]),
        outputs = [stamp],
        mnemonic = "ClangTidy",
    )
    return stamp

def _wasm_library_impl(ctx):
    sdk = ctx.file._sdk
    deps = [dep[WasmLibraryInfo] for dep in ctx.attr.deps]
    headers = depset(ctx.files.hdrs, transitive = [dep.headers for dep in deps])
    includes = depset(_include_dirs(ctx), transitive = [dep.includes for dep in deps])
    private_headers = [src for src in ctx.files.srcs if src.extension in ["h", "hpp", "inc"]]

    objects, linted = [], []
    for src in ctx.files.srcs:
        if src.extension not in ["c", "cpp"]:
            continue
        out = ctx.actions.declare_file("_objects/%s/%s.o" % (ctx.label.name, src.basename))
        args = ctx.actions.args()
        args.add_all(clang_flags(sdk))
        args.add_all(["-std=c++23"] + EXCEPTION_FLAGS if src.extension == "cpp" else [])
        args.add("-Os")
        args.add_all(includes, format_each = "-I%s")
        args.add_all(ctx.attr.copts)
        inputs = depset([sdk, src] + private_headers, transitive = [headers])
        if src.is_source and not src.owner.workspace_name:
            linted.append(tidy(ctx, src, args, inputs))
        ctx.actions.run(
            executable = sdk.path + "/bin/clang",
            arguments = [args, ctx.actions.args().add_all(["-c", src, "-o", out])],
            inputs = inputs,
            outputs = [out],
            mnemonic = "WasmCompile",
            progress_message = "Compiling %s to WebAssembly" % src.short_path,
        )
        objects.append(out)

    always = [src for src in ctx.files.srcs if src.extension == "o"]
    archives = []
    if ctx.attr.alwayslink:
        always += objects
    elif objects:
        archives = [ctx.actions.declare_file("lib%s.a" % ctx.label.name)]
        ctx.actions.run(
            executable = sdk.path + "/bin/llvm-ar",
            arguments = [ctx.actions.args().add("qcsD").add_all(archives + objects)],
            inputs = [sdk] + objects,
            outputs = archives,
            mnemonic = "WasmArchive",
        )
    return [
        DefaultInfo(files = depset(always + archives)),
        OutputGroupInfo(_validation = linted),
        WasmLibraryInfo(
            archives = depset(archives, transitive = [dep.archives for dep in deps]),
            headers = headers,
            includes = includes,
            objects = depset(always, transitive = [dep.objects for dep in deps]),
        ),
    ]

wasm_library = rule(
    implementation = _wasm_library_impl,
    doc = "Compiles C, and C++23 with exceptions, at -Os. Sources and headers may be generated.",
    attrs = TIDY_ATTRS | {
        "alwayslink": attr.bool(doc = "Link every object, as one that only defines exports needs. Otherwise they are archived."),
        "copts": attr.string_list(doc = "Further flags for this library's own sources. They come last, so they win."),
        "deps": attr.label_list(providers = [WasmLibraryInfo]),
        "hdrs": attr.label_list(allow_files = True, doc = "Headers that dependents may include too."),
        "includes": attr.string_list(doc = "Include directories, relative to the package. By default, the folders that hold hdrs."),
        "srcs": attr.label_list(
            allow_files = [".c", ".cpp", ".h", ".hpp", ".inc", ".o"],
            doc = "Sources with distinct base names, private headers, and ready objects, which are always linked.",
        ),
    },
)

def _wasm_module_impl(ctx):
    sdk = ctx.file._sdk
    deps = [dep[WasmLibraryInfo] for dep in ctx.attr.deps]
    inputs = depset(transitive = [dep.objects for dep in deps] + [dep.archives for dep in deps])
    out = ctx.actions.declare_file(ctx.label.name + ".wasm")
    args = ctx.actions.args()
    args.add_all(["--no-entry", "--stack-first", "-z", "stack-size=%d" % ctx.attr.stack_size])
    args.add_all(inputs)
    args.add("-L%s/share/wasi-sysroot/lib/wasm32-wasip1" % sdk.path)
    args.add_all(["-lc++", "-lc++abi", "-lunwind", "-lc"])
    args.add(sdk.path + "/lib/clang/22/lib/wasm32-unknown-wasip1/libclang_rt.builtins.a")
    args.add_all(ctx.attr.linkopts)
    args.add("-o", out)
    ctx.actions.run(
        executable = sdk.path + "/bin/wasm-ld",
        arguments = [args],
        inputs = depset([sdk], transitive = [inputs]),
        outputs = [out],
        mnemonic = "WasmLink",
    )
    return DefaultInfo(files = depset([out]))

wasm_module = rule(
    implementation = _wasm_module_impl,
    doc = """Links NAME.wasm, a core module with no entry point.

Unless the module calls __wasm_call_ctors itself, the linker runs constructors and destructors around every export.""",
    attrs = {
        "deps": attr.label_list(providers = [WasmLibraryInfo]),
        "linkopts": attr.string_list(doc = "Further flags for wasm-ld."),
        "stack_size": attr.int(default = 1 << 20, doc = "Bytes of stack. It lies first in memory, so an overflow traps."),
        "_sdk": WASI_SDK_ATTR,
    },
)
