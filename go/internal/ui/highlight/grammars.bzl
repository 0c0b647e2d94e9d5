"""Takes the files that a Go library embeds, without its code."""

load("@rules_go//go:def.bzl", "GoInfo")

def _embedded_files_impl(ctx):
    links = []
    for file in ctx.attr.library[GoInfo].embedsrcs:
        link = ctx.actions.declare_file(ctx.label.name + "/" + file.basename)
        ctx.actions.symlink(output = link, target_file = file)
        links.append(link)
    return [DefaultInfo(files = depset(links))]

embedded_files = rule(
    implementation = _embedded_files_impl,
    doc = "Puts a library's embedded files in a folder that has the target's name.",
    attrs = {"library": attr.label(doc = "The library that embeds them.", mandatory = True, providers = [GoInfo])},
)
