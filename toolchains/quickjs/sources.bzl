"""A repository holding quickjs-ng's engine, with gg's patches."""

_FILES = [
    "builtin-array-fromasync.h",
    "builtin-iterator-zip-keyed.h",
    "builtin-iterator-zip.h",
    "cutils.h",
    "dtoa.c",
    "dtoa.h",
    "libregexp-opcode.h",
    "libregexp.c",
    "libregexp.h",
    "libunicode-table.h",
    "libunicode.c",
    "libunicode.h",
    "list.h",
    "quickjs-atom.h",
    "quickjs-opcode.h",
    "quickjs.c",
    "quickjs.h",
]

_BUILD = """\
package(default_visibility = ["//visibility:public"])

exports_files(["quickjs.h"])

filegroup(
    name = "files",
    srcs = {files},
)
"""

def _quickjs_sources_impl(rctx):
    folder = rctx.path(rctx.attr.header).dirname
    for name in _FILES:
        rctx.file(name, rctx.read(folder.get_child(name)), executable = False, legacy_utf8 = False)
    for patch in rctx.attr.patches:
        rctx.patch(patch, strip = 1)
    rctx.file("BUILD.bazel", _BUILD.format(files = _FILES))

quickjs_sources = repository_rule(
    implementation = _quickjs_sources_impl,
    attrs = {
        "header": attr.label(mandatory = True, doc = "quickjs.h, beside the other sources."),
        "patches": attr.label_list(mandatory = True),
    },
)
