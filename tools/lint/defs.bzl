"""Lints the host's C, which cgo compiles."""

load("//toolchains/wasi_sdk:defs.bzl", "TIDY_ATTRS", "tidy")

def _host_c_lint_impl(ctx):
    context = ctx.attr.library[CcInfo].compilation_context
    flags = ctx.actions.args().add_all(["-Wall", "-Werror"]).add_all(context.system_includes, before_each = "-isystem")
    inputs = depset(ctx.files.srcs + [ctx.file._sdk], transitive = [context.headers])
    return DefaultInfo(files = depset([tidy(ctx, src, flags, inputs) for src in ctx.files.srcs if src.extension == "c"]))

host_c_lint = rule(
    implementation = _host_c_lint_impl,
    doc = "Runs clang-tidy, with the C compiler's own system headers. A finding fails the build.",
    attrs = TIDY_ATTRS | {
        "library": attr.label(doc = "The cc_library whose headers the sources include."),
        "srcs": attr.label_list(allow_files = [".c", ".h"]),
    },
)
