"""Builds extension modules for the CPython in componentize-py."""

load("//toolchains/wasi_sdk:defs.bzl", "TIDY_ATTRS", "WASI_SDK_ATTR", "clang_flags", "tidy")

def _two_cores(_os, _inputs):
    return {"cpu": 2, "memory": 2048}

def _headers(ctx, numpy):
    """All that is compiled against, so that most changes to numpy leave pandas as it is."""
    out = ctx.actions.declare_directory(ctx.label.name + "_numpy_headers")
    ctx.actions.run_shell(
        command = 'out=$PWD/$2 && cd "$1" && cp -rL --no-preserve=mode --parents numpy/*.pxd numpy/_core/include "$out"',
        arguments = [numpy.path, out.path],
        inputs = [numpy],
        outputs = [out],
        mnemonic = "NumpyHeaders",
    )
    return out

def _cross_built_impl(ctx):
    headers = [_headers(ctx, numpy) for numpy in ctx.files.numpy]
    out = ctx.actions.declare_directory(ctx.label.name)
    paths = [ctx.file._sdk.path, ctx.attr.source.label.workspace_root, out.path] + [tree.path for tree in headers]
    ctx.actions.run(
        executable = ctx.file._python,
        arguments = ["-BPs", ctx.file._script.path] + paths,
        inputs = [ctx.file._script, ctx.file._sdk] + ctx.files._cc + ctx.files.source + headers + ctx.files._tools,
        outputs = [out],
        mnemonic = "CrossBuild",
        progress_message = "Compiling %s to WebAssembly, which takes minutes" % ctx.label.name,
        resource_set = _two_cores,
    )
    return DefaultInfo(files = depset([out]), runfiles = ctx.runfiles([out]))

cross_built = rule(
    implementation = _cross_built_impl,
    doc = "A folder into which a source release is installed.",
    attrs = {
        "numpy": attr.label(doc = "The numpy to compile against, unless this is numpy."),
        "source": attr.label(mandatory = True, doc = "Files of an sdist repository."),
        "_cc": attr.label_list(default = [":cc.py", ":flags.h"], allow_files = True),
        "_python": attr.label(default = "@conda_meson//:env/bin/python3.14", allow_single_file = True),
        "_script": attr.label(default = ":cross_build.py", allow_single_file = True),
        "_sdk": WASI_SDK_ATTR,
        "_tools": attr.label(default = "@conda_meson//:files"),
    },
)

def _side_module_impl(ctx):
    sdk = ctx.file._sdk
    out = ctx.actions.declare_file(ctx.label.name + ".cpython-314-wasm32-wasi.so")
    flags = ctx.actions.args().add_all(clang_flags(sdk) + ["-O2", "-fPIC", "-fvisibility=default"])
    link = ["-shared", "-nostdlib", "-Wl,--no-entry,--experimental-pic,--unresolved-symbols=import-dynamic"]
    link += ["-Wl,--export=" + name for name in ctx.attr.builtins]
    link.append(sdk.path + "/lib/clang/22/lib/wasm32-unknown-wasip1/libclang_rt.builtins.a")
    ctx.actions.run(
        executable = sdk.path + "/bin/clang",
        arguments = [flags] + link + [ctx.file.src.path, "-o", out.path],
        inputs = [sdk, ctx.file.src],
        outputs = [out],
        mnemonic = "WasmCompile",
    )
    return [DefaultInfo(files = depset([out])), OutputGroupInfo(_validation = [tidy(ctx, ctx.file.src, flags, depset([sdk, ctx.file.src]))])]

side_module = rule(
    implementation = _side_module_impl,
    doc = "One C file, named as an extension module so that componentize-py links it.",
    attrs = TIDY_ATTRS | {
        "builtins": attr.string_list(doc = "Those of the compiler's that it also gives to the other modules."),
        "src": attr.label(mandatory = True, allow_single_file = [".c"]),
    },
)
