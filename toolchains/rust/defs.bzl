"""Builds a tool from a crate with the pinned Rust."""

def _cargo_binary_impl(ctx):
    out = ctx.actions.declare_file(ctx.label.name)
    args = ctx.actions.args()
    args.add_all([ctx.file._cargo, ctx.file.manifest, ctx.attr.bin, out, "--no-default-features"])
    args.add_joined("--features", ctx.attr.crate_features, join_with = ",")
    ctx.actions.run(
        executable = ctx.file._build,
        arguments = [args],
        inputs = ctx.files.srcs + ctx.files._rust,
        outputs = [out],
        use_default_shell_env = True,
        mnemonic = "CargoBuild",
        progress_message = "Compiling %s with cargo" % ctx.attr.bin,
    )
    return [DefaultInfo(executable = out)]

cargo_binary = rule(
    implementation = _cargo_binary_impl,
    doc = "Compiles a binary of a vendored `crate` offline. It is unoptimised: a build tool runs for less time than it compiles.",
    executable = True,
    attrs = {
        "bin": attr.string(mandatory = True, doc = "The binary's name in the crate."),
        "crate_features": attr.string_list(doc = "The only features to turn on."),
        "manifest": attr.label(mandatory = True, allow_single_file = True, doc = "The crate's Cargo.toml."),
        "srcs": attr.label_list(mandatory = True, allow_files = True, doc = "The crate's files, with vendor/."),
        "_build": attr.label(default = "//toolchains/rust:cargo_build.sh", allow_single_file = True),
        "_cargo": attr.label(default = "@conda_rust//:env/bin/cargo", allow_single_file = True),
        "_rust": attr.label(default = "@conda_rust//:files"),
    },
)
