"""Generates the registry from the list of arms."""

load("//packages:arms.bzl", "ARMS")
load("//packages:selection.bzl", "for_arms")

_SOURCE = """\
// Code generated from packages/arms.bzl. DO NOT EDIT.

package registry

import (
	_ "embed"

	"example.com/gg/internal/language"
{imports}
)
{embeds}
var arms = []*language.Registered{{
{entries}
}}
"""

_IMPORT = '\tarm_{id} "example.com/gg/internal/arms/{id}"'

_EMBED = """
//go:embed {id}.catalogue
var {id}Catalogue string

//go:embed {id}.segment
var {id}Segment string

//go:embed {id}.programs
var {id}Programs string
"""

_ENTRY = "\tlanguage.Register(arm_{id}.New(), language.Parts{{CatalogueJSON: {id}Catalogue, Segment: {id}Segment, Programs: {id}Programs}}),"

def _registry_source_impl(ctx):
    def each(template):
        return [template.format(id = id) for id in ctx.attr.arms]

    out = ctx.actions.declare_file(ctx.label.name + ".go")
    ctx.actions.write(out, _SOURCE.format(
        imports = "\n".join(each(_IMPORT)),
        embeds = "".join(each(_EMBED)),
        entries = "\n".join(each(_ENTRY)),
    ))
    return [DefaultInfo(files = depset([out]))]

registry_source = rule(
    implementation = _registry_source_impl,
    doc = "Writes NAME.go, which lists the arms and embeds their parts.",
    attrs = {"arms": attr.string_list(mandatory = True, doc = "The arms' ids.")},
)

def arm_parts(name):
    """Brings each arm's parts into this package, where go:embed can reach them.

    A part that an arm lacks fails the build with its label.

    Args:
      name: The filegroup of the chosen arms' parts.
    """
    parts = {"%s.catalogue" % id: "//packages/%s:catalogue" % id for id in ARMS}
    parts |= {"%s.segment" % id: "//go/internal/arms/%s:segment.md" % id for id in ARMS}
    parts |= {"%s.programs" % id: "//go/internal/arms/%s:programs.tmpl" % id for id in ARMS}
    for out, part in parts.items():
        native.genrule(
            name = out.replace(".", "_"),
            srcs = [part],
            outs = [out],
            cmd = "test -s $< || { echo '%s is empty' >&2; exit 1; }; cp $< $@" % part,
        )
    native.filegroup(name = name, srcs = for_arms("{id}.catalogue", "{id}.segment", "{id}.programs"))
