"""Packs gg and a client as a wheel or an npm package, and each extra as one of its own."""

load("@rules_go//go:def.bzl", "GoArchive")
load("//:version.bzl", "VERSION")
load("//packages:arms.bzl", "ARMS")
load("//toolchains/licences:defs.bzl", "LicencesInfo")
load("//tools/release:pack.bzl", "PACK_ATTRS", "below", "licence_files", "pack", "program_files", "text_file")

# The arms that come with the binary. Each other is an extra, and so are numpy and pandas.
BUILT_IN = ["javascript", "python", "typescript"]
EXTRAS = [id for id in ARMS if id not in BUILT_IN] + ["pandas"]

_NAME = "gg-sandbox"
_SUMMARY = "Runs whole programs as sandboxed WebAssembly, with your own functions as their tools"
_TAG = "py3-none-manylinux_2_34_x86_64"

ExtraInfo = provider(
    doc = "A part of gg that is installed apart from the binary.",
    fields = {"files": "A dict from a runfiles path to a File.", "licences": "A dict from a name to a File.", "name": "The extra's name."},
)

def _extra_impl(ctx):
    files = ctx.files.data
    if ctx.attr.arm:
        shared = ctx.attr._shared[GoArchive].runfiles.files.to_list()
        files = [file for file in ctx.attr.arm[GoArchive].runfiles.files.to_list() if file not in shared]
    return ExtraInfo(name = ctx.label.name, files = {file.short_path: file for file in files}, licences = licence_files([ctx.attr.licences]))

extra = rule(
    implementation = _extra_impl,
    doc = "The runfiles that only one arm needs, or else some data.",
    attrs = {
        "arm": attr.label(providers = [GoArchive]),
        "data": attr.label_list(),
        "licences": attr.label(mandatory = True, providers = [LicencesInfo]),
        "_shared": attr.label(default = "//go/internal/language/compiled"),
    },
)

def _for_chosen(template, ids):
    values = []
    for id in ids:
        setting = "//packages/python:in_gg_with_pandas" if id == "pandas" else "//packages:with_" + id
        values += select({setting: [template.format(id = id)], "//conditions:default": []})
    return values

def _package_name(format, extra = None):
    name = _NAME + "-" + extra if extra else _NAME
    return name.replace("-", "_") if format == "wheel" else name

def _wheel(ctx, name, files, licences, extras):
    info = "%s-%s.dist-info" % (name, VERSION)
    head = ["Metadata-Version: 2.1", "Name: " + name.replace("_", "-"), "Version: " + VERSION, "Summary: " + _SUMMARY]
    for extra in extras:
        head += ["Provides-Extra: " + extra, 'Requires-Dist: %s-%s==%s; extra == "%s"' % (_NAME, extra, VERSION, extra)]
    head += ctx.attr.metadata.splitlines() if ctx.attr.binary else ["Requires-Dist: %s==%s" % (_NAME, VERSION)]
    texts = {"METADATA": "\n".join(head) + "\n", "WHEEL": "Wheel-Version: 1.0\nGenerator: gg\nRoot-Is-Purelib: false\nTag: %s\n" % _TAG}
    if ctx.attr.binary:
        texts["entry_points.txt"] = "[console_scripts]\ngg = %s.__main__:main\n" % name
    about = {file: text_file(ctx, file, text) for file, text in texts.items()} | below("licenses", licences)
    out = ctx.actions.declare_file("%s-%s-%s.whl" % (name, VERSION, _TAG))
    return out, below(name, files) | below(info, about), ["-wheel", info + "/RECORD"]

def _npm(ctx, name, files, licences, extras):
    manifest = {"name": name, "version": VERSION, "description": _SUMMARY, "os": ["linux"], "cpu": ["x64"]}
    if ctx.attr.binary:
        manifest |= json.decode(ctx.attr.metadata)
        manifest["peerDependencies"] |= {_package_name("npm", extra): VERSION for extra in extras}
        manifest["peerDependenciesMeta"] = {peer: {"optional": True} for peer in manifest["peerDependencies"]}
    about = {"package.json": text_file(ctx, "package.json", json.encode_indent(manifest))} | below("licences", licences)
    return ctx.actions.declare_file("%s-%s.tgz" % (name, VERSION)), below("package", files | about), ["-last"]

def _listing(format, extra):
    package = _package_name(format, extra.name)
    install = "the extra %s[%s], which is the wheel %s" % (_NAME, extra.name, package) if format == "wheel" else "the package " + package
    return {"name": extra.name, "paths": extra.files.keys(), "folder": "../" + package, "install": install}

def _package_impl(ctx):
    format, extras = ctx.attr.format, [target[ExtraInfo] for target in ctx.attr.extras]
    write = {"npm": _npm, "wheel": _wheel}[format]
    if ctx.attr.binary:
        files = program_files(ctx, without = [file for extra in extras for file in extra.files.values()])
        files |= {file.basename: file for file in ctx.files.srcs}
        files["gg.extras.json"] = text_file(ctx, "extras.json", json.encode_indent([_listing(format, extra) for extra in extras]))
        out, files, flags = write(ctx, _package_name(format), files, licence_files(ctx.attr.licences), [extra.name for extra in extras])
        flags.append("-small")
    else:
        out, files, flags = write(ctx, _package_name(format, extras[0].name), extras[0].files, extras[0].licences, [])
    pack(ctx, out, files, flags)
    return DefaultInfo(files = depset([out]))

_package = rule(
    implementation = _package_impl,
    doc = "With a binary, the main package, which lists the extras. Without one, the package of one extra.",
    attrs = PACK_ATTRS | {
        "binary": attr.label(executable = True, cfg = "target"),
        "extras": attr.label_list(providers = [ExtraInfo]),
        "format": attr.string(mandatory = True, values = ["npm", "wheel"]),
        "licences": attr.label_list(providers = [LicencesInfo]),
        "metadata": attr.string(),
        "srcs": attr.label_list(allow_files = True),
    },
)

def packages(name, format, srcs, metadata):
    """Declares a client's package, and one named for each extra.

    Args:
      name: The main package.
      format: "wheel" or "npm".
      srcs: The client's files, which lie beside the binary.
      metadata: More lines of a wheel's METADATA, or more of package.json.
    """
    _package(
        name = name,
        binary = "//go/cmd/gg",
        extras = _for_chosen("//clients:{id}", EXTRAS),
        format = format,
        licences = ["//toolchains/licences:host"] + _for_chosen("//packages/{id}/licences", BUILT_IN),
        metadata = metadata,
        srcs = srcs,
        visibility = ["//:__subpackages__"],
    )
    for id in EXTRAS:
        # Some are hundreds of megabytes, so only those that a test installs are built by default.
        _package(name = id, extras = ["//clients:" + id], format = format, tags = ["manual"], visibility = ["//:__subpackages__"])
