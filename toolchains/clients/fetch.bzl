"""Repositories from which a test can install packages with no network."""

_BUILD = """\
package(default_visibility = ["//visibility:public"])

exports_files(["{marker}"])

filegroup(
    name = "files",
    srcs = glob(["{folder}/**"]),
)
"""

def _run(rctx, command, environment = {}):
    result = rctx.execute(command, environment = environment)
    if result.return_code:
        fail("%s failed:\n%s" % (command, result.stderr))

def _wheelhouse_impl(rctx):
    rctx.file("requirements.lock", rctx.read(rctx.attr.lock), executable = False)
    download = ["download", "--quiet", "--no-deps", "--only-binary=:all:", "--require-hashes", "--dest=wheels", "-r", "requirements.lock"]
    _run(rctx, [rctx.attr._python, "-B", "-m", "pip"] + download)
    rctx.file("BUILD.bazel", _BUILD.format(marker = "requirements.lock", folder = "wheels"))

wheelhouse = repository_rule(
    implementation = _wheelhouse_impl,
    doc = "Has wheels/, for pip's --find-links.",
    attrs = {
        "lock": attr.label(mandatory = True, doc = "Requirements, each with its hash."),
        "_python": attr.label(default = "@conda_python//:env/bin/python3.14"),
    },
)

def _go_proxy_impl(rctx):
    for name in ("go.mod", "go.sum"):
        rctx.file(name, rctx.read(rctx.attr.go_mod.same_package_label(name)), executable = False)
    go = rctx.path(rctx.attr._sdk).dirname.get_child("bin/go")
    environment = {"GOFLAGS": "-modcacherw", "GOMODCACHE": str(rctx.path("cache")), "GOROOT": "", "GOTOOLCHAIN": "local", "GOWORK": "off"}
    _run(rctx, [go, "mod", "download", "all"], environment)
    _run(rctx, ["mv", "cache/cache/download", "proxy"])
    rctx.delete("cache")
    rctx.file("BUILD.bazel", _BUILD.format(marker = "go.mod", folder = "proxy"))

go_proxy = repository_rule(
    implementation = _go_proxy_impl,
    doc = "Has proxy/, a GOPROXY with the modules that a go.mod requires, checked against its go.sum.",
    attrs = {
        "go_mod": attr.label(mandatory = True),
        "_sdk": attr.label(default = "@conda_go//:env/go/VERSION"),
    },
)
