"""A repository holding one crate's sources."""

_BUILD = """\
package(default_visibility = ["//visibility:public"])

exports_files(glob(["**"]))

filegroup(
    name = "files",
    srcs = glob({include}, exclude = ["BUILD.bazel", "REPO.bazel", "WORKSPACE"]),
)
"""

def _cargo(rctx, *args):
    cargo = rctx.path(rctx.attr._cargo)
    result = rctx.execute([cargo] + list(args), environment = {"RUSTC": str(cargo.dirname.get_child("rustc"))})
    if result.return_code:
        fail("cargo %s failed for %s:\n%s" % (args[0], rctx.attr.package, result.stderr))

def _downloaded(rctx):
    """Finds the archive in cargo's cache, which has a folder for each registry or mirror."""
    home = rctx.os.environ.get("CARGO_HOME") or rctx.os.environ["HOME"] + "/.cargo"
    for registry in rctx.path(home + "/registry/cache").readdir():
        archive = registry.get_child(rctx.attr.package.replace("@", "-") + ".crate")
        if archive.exists:
            return archive
    fail("cargo left no archive of %s under %s" % (rctx.attr.package, home))

def _crate_impl(rctx):
    # `cargo info` is cargo's one way to download a crate without resolving its dependencies.
    _cargo(rctx, "info", "--registry=crates-io", rctx.attr.package)

    # A file: address makes Bazel itself check the hash.
    rctx.download_and_extract(
        "file://%s" % _downloaded(rctx),
        sha256 = rctx.attr.sha256,
        type = "tar.gz",
        stripPrefix = rctx.attr.package.replace("@", "-"),
    )
    if rctx.attr.vendor:
        _cargo(rctx, "vendor", "--locked", "--respect-source-config", "vendor")
    rctx.file("BUILD.bazel", _BUILD.format(include = rctx.attr.include))

crate = repository_rule(
    implementation = _crate_impl,
    attrs = {
        "package": attr.string(mandatory = True, doc = "name@version"),
        "sha256": attr.string(mandatory = True, doc = "Of the .crate archive, as a Cargo.lock states it."),
        "include": attr.string_list(default = ["**"], doc = "Globs that make up @repo//:files."),
        "vendor": attr.bool(doc = "Also fetch into vendor/ the dependencies that the crate's own Cargo.lock pins by checksum."),
        "_cargo": attr.label(default = "@conda_rust//:env/bin/cargo"),
    },
)
