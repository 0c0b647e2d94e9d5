"""Hands Go sources to the gates that read them."""

load("@rules_go//go:def.bzl", "GoArchive")

def _arm_sources_impl(ctx):
    seam = [package.importpath for package in ctx.attr._seam[GoArchive].transitive.to_list()]
    sources = [
        source
        for package in ctx.attr.arm[GoArchive].transitive.to_list()
        if not package.label.workspace_name and package.importpath not in seam
        for source in package.srcs
        if source.extension == "go"
    ]
    listing = ctx.actions.declare_file(ctx.label.name + ".sources")
    ctx.actions.write(listing, "\n".join([source.short_path for source in sources]))
    return [DefaultInfo(runfiles = ctx.runfiles(sources + [listing]))]

arm_sources = rule(
    implementation = _arm_sources_impl,
    doc = "Lists, in NAME.sources, the files of an arm's package and of gg's packages that it reaches other than through the seam.",
    attrs = {
        "arm": attr.label(mandatory = True, providers = [GoArchive]),
        "_seam": attr.label(default = "//go/internal/language"),
    },
)

def _library_sources_impl(ctx):
    sources = [source for library in ctx.attr.libraries for source in library[GoArchive].data.srcs]
    listing = ctx.actions.declare_file(ctx.label.name + ".sources")
    ctx.actions.write(listing, "\n".join([source.short_path for source in sources]))
    return [DefaultInfo(runfiles = ctx.runfiles(sources + [listing]))]

library_sources = rule(
    implementation = _library_sources_impl,
    doc = "Lists the files of some Go packages in NAME.sources.",
    attrs = {"libraries": attr.label_list(providers = [GoArchive])},
)
