"""A repository holding one unpacked wheel from PyPI, without its dependencies."""

_BUILD = """\
package(default_visibility = ["//visibility:public"])

exports_files(glob(["*/**"]))

filegroup(
    name = "files",
    srcs = glob(["*/**"]),
)
"""

def _wheel_impl(rctx):
    download = ["-B", "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:", "--dest=download"]
    result = rctx.execute([rctx.attr.python] + download + ["--platform", rctx.attr.platform, rctx.attr.requirement])
    if result.return_code:
        fail("pip download %s failed:\n%s" % (rctx.attr.requirement, result.stderr))

    # A file: address makes Bazel itself check the hash.
    rctx.download_and_extract("file://%s" % rctx.path("download").readdir()[0], sha256 = rctx.attr.sha256, type = "zip")
    rctx.delete("download")
    rctx.file("BUILD.bazel", _BUILD)

wheel = repository_rule(
    implementation = _wheel_impl,
    attrs = {
        "platform": attr.string(mandatory = True, doc = "The wheel's platform tag."),
        "python": attr.label(mandatory = True, doc = "An interpreter that has pip."),
        "requirement": attr.string(mandatory = True, doc = "name==version"),
        "sha256": attr.string(mandatory = True),
    },
)
