"""A repository holding ICU's libraries common and i18n, without the BUILD files that would split them into packages."""

_BUILD = """\
filegroup(
    name = "files",
    srcs = glob(["*/**/*.cpp", "*/**/*.h"]),
    visibility = ["//visibility:public"],
)
"""

def _icu_sources_impl(rctx):
    rctx.watch(rctx.attr.beside)
    source = rctx.path(rctx.attr.beside).dirname.get_child(rctx.attr.folder)
    for library in ["common", "i18n"]:
        result = rctx.execute(["cp", "-R", source.get_child(library), "."])
        if result.return_code:
            fail("copying ICU's %s failed:\n%s" % (library, result.stderr))
        rctx.delete(library + "/BUILD.bazel")
    rctx.file("BUILD.bazel", _BUILD)

icu_sources = repository_rule(
    implementation = _icu_sources_impl,
    attrs = {
        "beside": attr.label(mandatory = True, doc = "A file at the root of the repository that carries ICU. It must change with each version."),
        "folder": attr.string(mandatory = True, doc = "Where the libraries are in that repository."),
    },
)
