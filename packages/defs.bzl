"""Declares an arm."""

load("//toolchains:versions.bzl", "toolchain_versions")

def _below_gates(file):
    return file.owner.name.removeprefix("gates/")

def _stem(file):
    return _below_gates(file).removesuffix("." + file.extension)

def _gate_programs_impl(ctx):
    files = list(ctx.files.srcs)
    own = [_stem(file) for file in files]
    for file in ctx.files.sibling:
        if _stem(file) in own or _below_gates(file).startswith(tuple(ctx.attr.but)):
            continue
        link = ctx.actions.declare_file("gates/" + _stem(file) + (".absent" if file.extension == "absent" else ctx.attr.extension))
        ctx.actions.symlink(output = link, target_file = file)
        files.append(link)
    return DefaultInfo(files = depset(files), runfiles = ctx.runfiles(files))

_gate_programs = rule(
    implementation = _gate_programs_impl,
    attrs = {
        "but": attr.string_list(),
        "extension": attr.string(),
        "sibling": attr.label(),
        "srcs": attr.label_list(allow_files = True),
    },
)

def inherited(id, extension, but = []):
    """The gate programs of another arm, for arm(). One of the heir's own, or its NAME.absent, comes first.

    Args:
      id: The other arm.
      extension: What the programs' names end in for the heir, such as ".ts".
      but: The folders below gates that are not inherited, such as "failures/".

    Returns:
      A value for `gates`.
    """
    return {"but": but, "extension": extension, "sibling": "//packages/%s:gate_programs" % id}

def arm(name, catalogue, pins, carried = [], gates = {}):
    """Declares what the rest of gg takes from packages/ID: its catalogue, versions, gate programs and benchmark.

    Args:
      name: The arm's id, which is also its folder's name.
      catalogue: Its signature_catalogue.
      pins: The versions that a study records, as for toolchain_versions.
      carried: As for toolchain_versions.
      gates: inherited(), if programs that the folder gates lacks come from another arm.
    """
    if native.package_name() != "packages/" + name:
        fail("the arm %s belongs in packages/%s" % (name, name))
    native.alias(name = "catalogue", actual = catalogue)
    toolchain_versions(name = "versions", pins = pins, carried = carried)
    _gate_programs(name = "gate_programs", srcs = native.glob(["gates/**"], allow_empty = bool(gates)), **gates)
    native.filegroup(name = "bench", srcs = native.glob(["bench/**"], allow_empty = True))
