"""Reads the versions of an arm's tools out of their pins."""

def _toolchain_versions_impl(ctx):
    out = ctx.actions.declare_file(ctx.label.name + ".txt")
    args = ctx.actions.args().add(out)
    for pin, packages in ctx.attr.pins.items():
        for package in packages.split(" "):
            args.add_all(pin.files).add(package)
    args.add_all(ctx.files.carried, before_each = "--carried")
    ctx.actions.run(
        executable = ctx.file._script,
        arguments = [args],
        inputs = ctx.files.pins + ctx.files.carried,
        outputs = [out],
        mnemonic = "ToolchainVersions",
        use_default_shell_env = True,
    )
    return [DefaultInfo(files = depset([out]))]

toolchain_versions = rule(
    implementation = _toolchain_versions_impl,
    doc = "Writes NAME.txt, with a package and its version on each line. A package that its file does not pin fails the build.",
    attrs = {
        "carried": attr.label_list(doc = "Files of such lines, for tools that a pinned package carries under a version of their own."),
        "pins": attr.label_keyed_string_dict(
            allow_files = True,
            mandatory = True,
            doc = "For each conda lock, Cargo.lock, MODULE file or go.mod, the names of packages in it, between spaces.",
        ),
        "_script": attr.label(default = "//toolchains:versions.sh", allow_single_file = True),
    },
)
