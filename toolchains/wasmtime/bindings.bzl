"""A repository holding wasmtime-go's sources, linked against gg's own build of wasmtime in place of the one that it ships."""

_BUILD = """\
load("@rules_go//go:def.bzl", "go_library")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "library",
    srcs = ["{library}"],
    hdrs = glob(["include/**/*.h"]),
    includes = ["include"],
)

go_library(
    name = "wasmtime_go",
    srcs = glob(["*.go", "*.c", "*.h"], exclude = ["*_test.go"]),
    cdeps = [":library"],
    cgo = True,
    clinkopts = ["-lm -ldl"],
    importpath = "github.com/bytecodealliance/wasmtime-go/v48",
)
"""

def _wasmtime_bindings_impl(rctx):
    module = rctx.path(rctx.attr.go_mod).dirname
    for file in module.readdir():
        if file.basename.endswith((".go", ".c", ".h")):
            rctx.symlink(file, file.basename)
    rctx.symlink(module.get_child("build", "include"), "include")
    rctx.file("BUILD.bazel", _BUILD.format(library = Label(":libwasmtime.a")))

wasmtime_bindings = repository_rule(
    implementation = _wasmtime_bindings_impl,
    attrs = {"go_mod": attr.label(mandatory = True, doc = "wasmtime-go's go.mod.")},
)
