"""A repository holding some of Debian 12's packages, unpacked, without their dependencies."""

_BUILD = """\
package(default_visibility = ["//visibility:public"])

exports_files({exports})

filegroup(
    name = "files",
    srcs = glob(["usr/**"], exclude = ["usr/share/doc/**", "usr/share/man/**", "**/* *"]),
)
"""

def _run(rctx, command):
    result = rctx.execute(command)
    if result.return_code:
        fail("%s failed:\n%s" % (" ".join(command), result.stderr))

def _debian_packages_impl(rctx):
    # With lists of its own, apt needs no root and leaves the machine's alone.
    rctx.file("apt/lists/partial/.keep")
    apt = ["apt-get", "--quiet", "-oDir::State::Lists=%s" % rctx.path("apt/lists"), "-oDir::Cache=%s" % rctx.path("apt"), "-oDebug::NoLocking=1"]
    _run(rctx, apt + ["update"])
    _run(rctx, apt + ["download"] + rctx.attr.packages.keys())
    for package, sha256 in rctx.attr.packages.items():
        file = "%s_all.deb" % package.replace("=", "_")

        # A file: address makes Bazel itself check the hash.
        rctx.download("file://%s" % rctx.path(file), "apt/checked.deb", sha256 = sha256)
        _run(rctx, ["dpkg-deb", "--extract", "apt/checked.deb", "."])
        rctx.delete(file)
    rctx.delete("apt")
    rctx.file("BUILD.bazel", _BUILD.format(exports = rctx.attr.exports))

debian_packages = repository_rule(
    implementation = _debian_packages_impl,
    attrs = {
        "exports": attr.string_list(doc = "Files to give labels of their own."),
        "packages": attr.string_dict(mandatory = True, doc = "Each NAME=VERSION of the architecture `all`, with its SHA-256."),
    },
)
