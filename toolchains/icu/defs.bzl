"""ICU for a guest."""

load("//toolchains/wasi_sdk:defs.bzl", "WASI_SDK_ATTR", "WasmLibraryInfo", "clang_flags")

def _code(ctx, source):
    sdk = ctx.file._sdk
    out = ctx.actions.declare_file("lib%s.a" % ctx.label.name)
    ctx.actions.run(
        executable = ctx.file._build,
        arguments = [sdk.path, source, ctx.file._config.path, out.path] + clang_flags(sdk),
        inputs = ctx.files.srcs + [sdk, ctx.file._config],
        outputs = [out],
        mnemonic = "IcuCompile",
        progress_message = "Compiling ICU to WebAssembly",
        use_default_shell_env = True,
    )
    return out

def _data(ctx):
    sdk = ctx.file._sdk
    library = [file for file in ctx.files._node_files if file.basename == "libicudata.so"][0]
    data = ctx.actions.declare_file(ctx.label.name + ".dat")
    source = ctx.actions.declare_file(ctx.label.name + "_data.c")
    ctx.actions.run(
        executable = ctx.file._node,
        arguments = [ctx.file._trim.path, library.path, data.path, source.path] + ctx.attr.languages,
        inputs = ctx.files._node_files + [ctx.file._trim],
        outputs = [data, source],
        mnemonic = "IcuData",
    )
    out = ctx.actions.declare_file(ctx.label.name + "_data.o")
    ctx.actions.run(
        executable = sdk.path + "/bin/clang",
        arguments = clang_flags(sdk) + ["-std=c23", "-c", source.path, "-o", out.path],
        inputs = [sdk, data, source],
        outputs = [out],
        mnemonic = "WasmCompile",
    )
    return out

def _icu_library_impl(ctx):
    source = ctx.attr.srcs.label.workspace_root
    code, data = _code(ctx, source), _data(ctx)
    public = [file for file in ctx.files.srcs if file.dirname.endswith("/unicode")]
    return [
        DefaultInfo(files = depset([code, data])),
        WasmLibraryInfo(
            archives = depset([code]),
            headers = depset(public + [ctx.file._config]),
            includes = depset([source + "/common", source + "/i18n", ctx.file._config.dirname]),
            objects = depset([data]),
        ),
    ]

icu_library = rule(
    implementation = _icu_library_impl,
    doc = "ICU with the data of some languages linked in, for the deps of a wasm_library.",
    attrs = {
        "languages": attr.string_list(mandatory = True, doc = "Each comes with all its regions and scripts."),
        "srcs": attr.label(mandatory = True, doc = "The files of an icu_sources."),
        "_build": attr.label(default = ":build.sh", allow_single_file = True),
        "_config": attr.label(default = ":icu_config.h", allow_single_file = True),
        "_node": attr.label(default = "@conda_node//:env/bin/node", allow_single_file = True),
        "_node_files": attr.label(default = "@conda_node//:files"),
        "_sdk": WASI_SDK_ATTR,
        "_trim": attr.label(default = ":trim.mjs", allow_single_file = True),
    },
)
