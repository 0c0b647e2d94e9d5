"""Packs gg and all that it needs into one archive."""

load("//toolchains/licences:defs.bzl", "LicencesInfo")

# Each shell, and the name under which it looks for a command's completion.
_SHELLS = {"bash": "gg.bash", "fish": "gg.fish", "zsh": "_gg"}

def _part(ctx, id, files, folders = [], last = False):
    """Compresses files, a dict from a name in the archive to a File, in an action of their own."""
    out = ctx.actions.declare_file("%s.parts/%s.gz" % (ctx.label.name, id))
    manifest = ctx.actions.declare_file("%s.parts/%s.manifest" % (ctx.label.name, id))
    lines = folders + ["%s\t%s" % (name, file.path) for name, file in sorted(files.items())]
    ctx.actions.write(manifest, "".join([line + "\n" for line in lines]))
    ctx.actions.run(
        executable = ctx.executable._pack,
        arguments = (["-last"] if last else []) + [out.path, manifest.path],
        inputs = files.values() + [manifest],
        outputs = [out],
        mnemonic = "ReleasePart",
        progress_message = "Compressing %s for the release" % id,
    )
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
    top = ctx.attr.folder + "/"
    binary = ctx.executable.binary
    mapping = ctx.actions.declare_file(ctx.label.name + ".parts/repo_mapping")
    ctx.actions.write(mapping, ",gg,%s\n" % ctx.workspace_name)

    small = {top + "gg.runfiles/_repo_mapping": mapping}
    small |= {top + file.short_path: file for file in ctx.files.docs}
    small |= {top + "completions/" + name: _completion(ctx, binary, shell) for shell, name in _SHELLS.items()}
    for target in ctx.attr.licences:
        small |= {top + "licences/" + path: file for path, file in target[LicencesInfo].files.items()}

    # A part for each runfile, so that a change to gg does not compress the toolchains again.
    large = {"gg": binary}
    for file in ctx.attr.binary[DefaultInfo].default_runfiles.files.to_list():
        if file != binary:
            path = file.short_path
            large["gg.runfiles/" + (path.removeprefix("../") if path.startswith("../") else ctx.workspace_name + "/" + path)] = file
    parts = [_part(ctx, "folders", {}, folders = _folders(small.keys() + [top + name for name in large]))]
    parts += [_part(ctx, name, {top + name: file}) for name, file in sorted(large.items())]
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
    attrs = {
        "binary": attr.label(mandatory = True, executable = True, cfg = "target"),
        "docs": attr.label_list(allow_files = True, doc = "Stored at their paths in the repository."),
        "folder": attr.string(mandatory = True),
        "licences": attr.label_list(providers = [LicencesInfo]),
        # The target configuration, whose Go standard library is built already.
        "_pack": attr.label(default = "//tools/release/pack", executable = True, cfg = "target"),
    },
)
