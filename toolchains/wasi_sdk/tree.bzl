"""Builds a wasi-sdk from conda-forge's clang and the sources that zig carries."""

def _wasi_sdk_tree_impl(ctx):
    libc = ctx.actions.declare_directory(ctx.label.name + "_libc")
    ctx.actions.run(
        executable = ctx.file._libc,
        arguments = [ctx.file._zig.path, libc.path],
        inputs = ctx.files._zig_files,
        outputs = [libc],
        mnemonic = "WasiLibc",
        progress_message = "Building wasi-libc",
        use_default_shell_env = True,
    )
    tree = ctx.actions.declare_directory(ctx.label.name)
    ctx.actions.run(
        executable = ctx.file._assemble,
        arguments = [ctx.file._clang.path, ctx.file._zig.path, libc.path, ctx.files.srcs[0].dirname, tree.path],
        inputs = ctx.files._llvm_files + ctx.files._zig_files + ctx.files.srcs + [libc],
        outputs = [tree],
        mnemonic = "WasiSdk",
        progress_message = "Building libc++ and assembling the wasi-sdk",
        use_default_shell_env = True,
    )
    return DefaultInfo(files = depset([tree]), runfiles = ctx.runfiles([tree]))

wasi_sdk_tree = rule(
    implementation = _wasi_sdk_tree_impl,
    attrs = {
        "srcs": attr.label_list(allow_files = True, doc = "gg's additions to the tree, all in one folder."),
        "_assemble": attr.label(default = ":assemble.sh", allow_single_file = True),
        "_clang": attr.label(default = "@conda_llvm//:env/bin/clang-22", allow_single_file = True),
        "_libc": attr.label(default = ":libc.sh", allow_single_file = True),
        "_llvm_files": attr.label(default = "@conda_llvm//:files"),
        "_zig": attr.label(default = "@conda_zig//:env/bin/x86_64-conda-linux-gnu-zig", allow_single_file = True),
        "_zig_files": attr.label(default = "@conda_zig//:files"),
    },
)
