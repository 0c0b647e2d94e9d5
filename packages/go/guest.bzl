"""The two folders that the Go arm compiles and links a program against. builder/main.go describes them."""

_GO_TOOLCHAIN = "@rules_go//go:toolchain"

_BUILDER = attr.label(default = "//packages/go/builder", executable = True, cfg = "exec")

def _build(ctx, step, mnemonic, inputs, tools = []):
    out = ctx.actions.declare_directory(ctx.label.name)
    ctx.actions.run(
        executable = ctx.executable._builder,
        arguments = [step, out.path] + [file.path for file in inputs],
        inputs = depset(inputs, transitive = tools),
        outputs = [out],
        mnemonic = mnemonic,
        toolchain = None,
    )
    return DefaultInfo(files = depset([out]), runfiles = ctx.runfiles([out]))

def _go_guest_stdlib_impl(ctx):
    sdk = ctx.toolchains[_GO_TOOLCHAIN].sdk
    return _build(ctx, "stdlib", "GoGuestStdlib", [sdk.go, ctx.file.libraries] + ctx.files.shell, [sdk.tools])

go_guest_stdlib = rule(
    implementation = _go_guest_stdlib_impl,
    doc = "Go's compiler and linker, and the library set compiled for wasip1.",
    attrs = {
        "libraries": attr.label(allow_single_file = True, doc = "The library set."),
        "shell": attr.label_list(allow_files = True, doc = "The files that join package runtime, or the package that their folder names."),
        "_builder": _BUILDER,
    },
    toolchains = [_GO_TOOLCHAIN],
)

def _go_guest_impl(ctx):
    return _build(ctx, "sdk", "GoGuest", [ctx.file.stdlib, ctx.file.component_type] + ctx.files.srcs)

go_guest = rule(
    implementation = _go_guest_impl,
    doc = "The SDK compiled for wasip1.",
    attrs = {
        "component_type": attr.label(allow_single_file = [".o"], doc = "An object that carries the guest's world."),
        "srcs": attr.label_list(allow_files = [".go"], doc = "The SDK's files, generated ones too."),
        "stdlib": attr.label(allow_single_file = True, doc = "A go_guest_stdlib."),
        "_builder": _BUILDER,
    },
)
