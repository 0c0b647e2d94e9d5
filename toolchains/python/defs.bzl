"""Runs a Python script as a build action, with the pinned interpreter and componentize-py."""

PYTHON = "@conda_python//:env/bin/python3.14"

def _python_action_impl(ctx):
    out = (ctx.actions.declare_directory if ctx.attr.directory else ctx.actions.declare_file)(ctx.attr.out)
    ctx.actions.run(
        executable = ctx.file._python,
        # -P, because the script's real folder would let it import files that are not among its inputs.
        arguments = ["-B", "-P", "-s", ctx.file.main.path] + [ctx.expand_location(a, ctx.attr.srcs) for a in ctx.attr.arguments] + [out.path],
        env = {"PYTHONPATH": ctx.file.main.dirname + ":" + ctx.attr._componentize.label.workspace_root},
        inputs = [ctx.file.main] + ctx.files.srcs + ctx.files._runtime + ctx.files._componentize,
        outputs = [out],
        mnemonic = "Python",
        progress_message = "Making %{output}",
    )
    return [DefaultInfo(files = depset([out]), runfiles = ctx.runfiles([out]))]

python_action = rule(
    implementation = _python_action_impl,
    doc = "Runs `main ARGUMENTS... OUT`.",
    attrs = {
        "arguments": attr.string_list(doc = "$(execpath) expands for srcs."),
        "directory": attr.bool(doc = "Whether the output is a folder."),
        "main": attr.label(mandatory = True, allow_single_file = [".py"], doc = "It may import the srcs beside it."),
        "out": attr.string(mandatory = True),
        "srcs": attr.label_list(allow_files = True),
        "_componentize": attr.label(default = "@pypi_componentize_py//:files"),
        "_python": attr.label(default = PYTHON, allow_single_file = True),
        "_runtime": attr.label(default = "@conda_python//:files"),
    },
)
