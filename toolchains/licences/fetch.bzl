"""Repositories holding the licence files of pinned packages, in a folder for each package."""

_BUILD = """\
exports_files(glob(["*/**"]))

[
    filegroup(name = name, srcs = glob([name + "/**"]), visibility = ["//visibility:public"])
    for name in {names}
]
"""

def _run(rctx, args, **kwargs):
    result = rctx.execute(args, timeout = 1800, **kwargs)
    if result.return_code:
        fail("%s failed:\n%s%s" % (args, result.stdout, result.stderr))
    return result.stdout

def _copy(rctx, source, target):
    _run(rctx, ["mkdir", "-p", rctx.path(target).dirname])
    _run(rctx, ["cp", "-RLT", source, target])

def _is_licence(name):
    return name.upper().startswith(("LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE", "PATENTS", "UNLICENSE")) and not name.endswith(".go")

def _conda_licences_impl(rctx):
    pins = [line for line in rctx.read(rctx.attr.lock).splitlines() if line.split(" ")[0] in rctx.attr.packages]
    if len(pins) != len(rctx.attr.packages):
        fail("%s does not pin all of %s" % (rctx.attr.lock, rctx.attr.packages.keys()))

    # conda keeps a package's licences in its own cache and not in the prefix. Installing says where that is.
    rctx.file("subset.lock", "\n".join(pins) + "\n")
    _run(rctx, [rctx.attr._install, "subset.lock", rctx.path("env"), "--no-pyc"])
    for pin in pins:
        name, version, build, _ = pin.split(" ")
        record = json.decode(rctx.read("env/conda-meta/%s-%s-%s.json" % (name, version, build), watch = "no"))
        package = rctx.path(record["link"]["source"])
        if package.get_child("info/licenses").exists:
            _copy(rctx, package.get_child("info/licenses"), name)
        for path in rctx.attr.packages[name]:
            _copy(rctx, package.get_child(path), name + "/" + path)
        rctx.file(name + "/PACKAGE", "%s %s (conda-forge build %s)\n%s\n" % (name, version, build, record["license"]), executable = False)
    rctx.delete("env")
    rctx.file("BUILD.bazel", _BUILD.format(names = rctx.attr.packages.keys()))

conda_licences = repository_rule(
    implementation = _conda_licences_impl,
    doc = "Has a target for each package.",
    attrs = {
        "lock": attr.label(mandatory = True),
        "packages": attr.string_list_dict(doc = "Each package's name, with any notices among the files that it installs."),
        "_install": attr.label(default = "//toolchains/conda:install.sh"),
    },
)

def _go_licences_impl(rctx):
    rctx.file("go.mod", rctx.read(rctx.attr.go_mod))
    rctx.file("go.sum", rctx.read(rctx.attr.go_mod.same_package_label("go.sum")))
    go = rctx.path(rctx.attr._sdk).dirname.get_child("bin/go")
    listing = _run(rctx, [go, "mod", "download", "-json"], environment = {"GOFLAGS": "", "GOROOT": "", "GOTOOLCHAIN": "local", "GOWORK": "off"})
    for module in json.decode("[%s]" % listing.replace("}\n{", "},{")):
        for file in rctx.path(module["Dir"]).readdir(watch = "no"):
            if _is_licence(file.basename) and not file.is_dir:
                rctx.file("modules/%s@%s/%s" % (module["Path"], module["Version"], file.basename), rctx.read(file, watch = "no"), executable = False, legacy_utf8 = False)
    rctx.file("BUILD.bazel", _BUILD.format(names = ["modules"]))

go_licences = repository_rule(
    implementation = _go_licences_impl,
    doc = "Has the target `modules`, with modules/PATH@VERSION/FILE for each module that a go.mod requires.",
    attrs = {
        "go_mod": attr.label(mandatory = True),
        "_sdk": attr.label(default = "@conda_go//:env/go/VERSION"),
    },
)
