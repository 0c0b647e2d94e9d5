"""Repositories holding the sources that cargo builds offline."""

_BUILD = """\
package(default_visibility = ["//visibility:public"])

exports_files(["Cargo.toml"])

filegroup(
    name = "files",
    srcs = glob(["**"], exclude = ["BUILD.bazel", "REPO.bazel", "WORKSPACE", "**/* *"]),
)
"""

def _run(rctx, args, **kwargs):
    result = rctx.execute(args, **kwargs)
    if result.return_code:
        fail("%s failed:\n%s" % (args, result.stderr))

def _vendor(rctx):
    cargo = rctx.path(rctx.attr._cargo)
    _run(
        rctx,
        [cargo, "vendor", "--locked", "--respect-source-config", "vendor"],
        # The manifest of std uses features of the nightly cargo.
        environment = {"RUSTC": str(cargo.dirname.get_child("rustc")), "RUSTC_BOOTSTRAP": "1"},
    )
    rctx.file("BUILD.bazel", _BUILD)

_CARGO = attr.label(default = "@conda_rust//:env/bin/cargo")

def _locked_crates_impl(rctx):
    rctx.file("Cargo.toml", rctx.read(rctx.attr.manifest))
    rctx.file("Cargo.lock", rctx.read(rctx.attr.lock))
    rctx.file("src/lib.rs", "")
    for source in rctx.attr.sources:
        rctx.file("src/" + source.name, rctx.read(source))
    _vendor(rctx)

locked_crates = repository_rule(
    implementation = _locked_crates_impl,
    doc = "A package, with the dependencies that its Cargo.lock pins by checksum in vendor/.",
    attrs = {"lock": attr.label(mandatory = True), "manifest": attr.label(mandatory = True), "sources": attr.label_list(), "_cargo": _CARGO},
)

def _std_sources_impl(rctx):
    _run(rctx, ["cp", "-R", "%s/." % rctx.path(rctx.attr.manifest).dirname, "."])
    rctx.patch(rctx.attr.patch, strip = 2)
    rctx.file("alloc/src/slice/shared_sort.rs", rctx.read(rctx.attr.sort))
    _vendor(rctx)

std_sources = repository_rule(
    implementation = _std_sources_impl,
    doc = "A patched copy of the standard library's workspace, with its locked dependencies in vendor/.",
    attrs = {
        "manifest": attr.label(mandatory = True),
        "patch": attr.label(mandatory = True),
        "sort": attr.label(mandatory = True, doc = "The module that the patch adds."),
        "_cargo": _CARGO,
    },
)
