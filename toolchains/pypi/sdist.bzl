"""A repository holding one unpacked source release from PyPI."""

_BUILD = """\
package(default_visibility = ["//visibility:public"])

exports_files(["PKG-INFO"])

[
    filegroup(name = name, srcs = glob([p for p in globs if p[0] != "-"], exclude = [p[1:] for p in globs if p[0] == "-"]))
    for name, globs in {groups}.items()
]
"""

def _sdist_impl(rctx):
    download = ["-B", "-m", "pip", "download", "--quiet", "--no-deps", "--no-binary=:all:", "--no-build-isolation", "--dest=download"]
    environment = {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONPATH": str(rctx.path(rctx.attr._backend).dirname)}
    result = rctx.execute([rctx.attr.python] + download + [rctx.attr.requirement], environment = environment)
    if result.return_code:
        fail("pip download %s failed:\n%s" % (rctx.attr.requirement, result.stderr))

    # A file: address makes Bazel itself check the hash.
    archive = "file://%s" % rctx.path("download").readdir()[0]
    rctx.download_and_extract(archive, sha256 = rctx.attr.sha256, stripPrefix = rctx.attr.requirement.replace("==", "-"))
    for path in ["download"] + rctx.attr.remove:
        rctx.delete(path)
    for patch in rctx.attr.patches:
        rctx.patch(patch, strip = 1)
    rctx.file("BUILD.bazel", _BUILD.format(groups = rctx.attr.groups))

sdist = repository_rule(
    implementation = _sdist_impl,
    doc = "For a release that is built with meson-python.",
    attrs = {
        "groups": attr.string_list_dict(doc = "The globs of each filegroup. One that starts with - leaves files out."),
        "patches": attr.label_list(),
        "python": attr.label(mandatory = True, doc = "An interpreter that has pip."),
        "remove": attr.string_list(doc = "Paths to delete, such as a BUILD file that would hide its folder."),
        "requirement": attr.string(mandatory = True, doc = "name==version"),
        "sha256": attr.string(mandatory = True),
        "_backend": attr.label(default = "//toolchains/pypi:backend/mesonpy.py"),
    },
)
