"""Packs gg and all that it needs into one archive."""

load("//toolchains/licences:defs.bzl", "LicencesInfo")
load(":pack.bzl", "PACK_ATTRS", "below", "licence_files", "pack", "program_files")

# Each shell, and the name under which it looks for a command's completion.
_SHELLS = {"bash": "gg.bash", "fish": "gg.fish", "zsh": "_gg"}

def _part(ctx, id, files, folders = [], last = False):
    """Compresses files, a dict from a name in the archive to a File, in an action of their own."""
    out = ctx.actions.declare_file("%s.parts/%s.gz" % (ctx.label.name, id))
    pack(ctx, out, files, ["-last"] if last else [], folders)
    return out

def _completion(ctx, binary, shell):
    out = ctx.actions.declare_file("%s.parts/completion.%s" % (ctx.label.name, shell))
    ctx.actions.run_shell(
        command = '"$1" completion "$2" >"$3"',
        arguments = [binary.path, shell, out.path],
        inputs = [binary],
        outputs = [out],
        mnemonic = "Completion",
    )
    return out

def _folders(names):
    steps = [name.split("/") for name in names]
    return sorted({"/".join(path[:end]): None for path in steps for end in range(1, len(path))})

def _release_archive_impl(ctx):
    top = ctx.attr.folder
    small = {file.short_path: file for file in ctx.files.docs} | {"README.md": ctx.file.readme}
    small |= {"completions/" + name: _completion(ctx, ctx.executable.binary, shell) for shell, name in _SHELLS.items()}
    small = below(top, small | below("licences", licence_files(ctx.attr.licences)))

    # A part for each runfile, so that a change to gg does not compress the toolchains again.
    large = below(top, program_files(ctx))
    parts = [_part(ctx, "folders", {}, folders = _folders(small.keys() + large.keys()))]
    parts += [_part(ctx, name, {name: file}) for name, file in large.items()]
    parts.append(_part(ctx, "text", small, last = True))

    out = ctx.actions.declare_file(ctx.attr.folder + ".tar.gz")
    ctx.actions.run_shell(
        command = 'cat "${@:2}" >"$1"',
        arguments = [out.path] + [part.path for part in parts],
        inputs = parts,
        outputs = [out],
        # Joining is quicker than fetching, and each commit would add a whole archive to the cache.
        execution_requirements = {"no-cache": ""},
        mnemonic = "ReleaseArchive",
    )
    return [DefaultInfo(files = depset([out]))]

release_archive = rule(
    implementation = _release_archive_impl,
    doc = "Writes FOLDER.tar.gz, which unpacks into FOLDER.",
    attrs = PACK_ATTRS | {
        "binary": attr.label(mandatory = True, executable = True, cfg = "target"),
        "docs": attr.label_list(allow_files = True, doc = "Stored at their paths in the repository."),
        "folder": attr.string(mandatory = True),
        "licences": attr.label_list(providers = [LicencesInfo]),
        "readme": attr.label(mandatory = True, allow_single_file = True, doc = "Stored in place of the repository's."),
    },
)
