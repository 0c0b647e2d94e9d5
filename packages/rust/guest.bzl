"""The folder that the Rust arm compiles and links a program against, besides the toolchain."""

load("//toolchains/wasi_system:defs.bzl", "FILE_FLAGS")

def _rust_guest_impl(ctx):
    out = ctx.actions.declare_directory(ctx.label.name)
    flags = ctx.actions.declare_file("system.flags")
    ctx.actions.write(flags, "\n".join(FILE_FLAGS) + "\n")
    inputs = [ctx.file.libraries, ctx.file.crates, ctx.file.sdk, ctx.file.runtime, flags] + ctx.files.deps
    ctx.actions.run(
        executable = ctx.file._bundle,
        arguments = [file.path for file in [out] + inputs],
        inputs = inputs,
        outputs = [out],
        mnemonic = "RustGuest",
        use_default_shell_env = True,
    )
    return DefaultInfo(files = depset([out]), runfiles = ctx.runfiles([out]))

rust_guest = rule(
    implementation = _rust_guest_impl,
    attrs = {
        "crates": attr.label(allow_single_file = True, doc = "The libraries and their dependencies, built."),
        "deps": attr.label_list(doc = "gg's own libraries, which a program cannot name."),
        "libraries": attr.label(allow_single_file = True, doc = "The list of those that a program may use."),
        "runtime": attr.label(allow_single_file = True, doc = "The panic runtime."),
        "sdk": attr.label(allow_single_file = True),
        "_bundle": attr.label(default = ":bundle.sh", allow_single_file = True),
    },
)
