"""What the release archive and the clients' packages have in common."""

load("//toolchains/licences:defs.bzl", "LicencesInfo")

# The target configuration, whose Go standard library is built already.
PACK_ATTRS = {"_pack": attr.label(default = "//tools/release/pack", executable = True, cfg = "target")}

def text_file(ctx, name, text):
    """Returns a File that holds the text."""
    file = ctx.actions.declare_file("%s.parts/%s" % (ctx.label.name, name))
    ctx.actions.write(file, text)
    return file

def pack(ctx, out, files, flags = [], folders = []):
    """Compresses files.

    Args:
      ctx: The context of a rule that has PACK_ATTRS.
      out: The archive.
      files: A dict from a name in the archive to a File.
      flags: Those of //tools/release/pack.
      folders: The names of folders to make first.
    """
    lines = folders + ["%s\t%s" % (name, file.path) for name, file in files.items()]
    manifest = ctx.actions.declare_file(out.basename + ".manifest", sibling = out)
    ctx.actions.write(manifest, "".join([line + "\n" for line in lines]))
    ctx.actions.run(
        executable = ctx.executable._pack,
        arguments = flags + [out.path, manifest.path],
        inputs = files.values() + [manifest],
        outputs = [out],
        mnemonic = "Pack",
        progress_message = "Compressing %{output}",
    )

def program_files(ctx, without = []):
    """Lays out ctx.attr.binary and its runfiles.

    Args:
      ctx: The rule's context.
      without: Files to leave out.

    Returns:
      A dict from a name to a File.
    """
    binary = ctx.executable.binary
    files = {"gg": binary, "gg.runfiles/_repo_mapping": text_file(ctx, "repo_mapping", ",gg,%s\n" % ctx.workspace_name)}
    for file in ctx.attr.binary[DefaultInfo].default_runfiles.files.to_list():
        if file != binary and file not in without:
            path = file.short_path
            files["gg.runfiles/" + (path.removeprefix("../") if path.startswith("../") else ctx.workspace_name + "/" + path)] = file
    return files

def licence_files(targets):
    """Returns a dict from a name to a File."""
    return {path: file for target in targets for path, file in target[LicencesInfo].files.items()}

def below(folder, files):
    """Moves a dict from a name to a File into a folder."""
    return {folder + "/" + name: file for name, file in sorted(files.items())}
