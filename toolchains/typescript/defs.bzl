"""Compiles the repository's own TypeScript."""

def _ts_library_impl(ctx):
    config = ctx.actions.declare_file(ctx.label.name + ".tsconfig.json")
    root = "../" * (config.dirname.count("/") + 1)
    modules, declarations = [], []
    for src in ctx.files.srcs:
        if not src.basename.endswith(".d.ts"):
            stem = "%s/%s" % (ctx.label.name, src.basename.removesuffix(src.extension))
            modules.append(ctx.actions.declare_file(stem + src.extension.replace("ts", "js")))
            declarations.append(ctx.actions.declare_file(stem + "d." + src.extension))
    packages = {name: target.files.to_list()[0] for target, name in ctx.attr.packages.items()}
    ctx.actions.write(config, json.encode({
        "extends": root + ctx.file._config.path,
        "files": [root + src.path for src in ctx.files.srcs],
        "compilerOptions": {
            "rootDir": root + ctx.files.srcs[0].dirname,
            "outDir": ctx.label.name,
            "paths": {name: [root + file.path] for name, file in packages.items()},
        },
    }))
    ctx.actions.run(
        executable = ctx.file._tsc,
        arguments = ["--project", config.path],
        inputs = ctx.files.srcs + ctx.files._tsc_files + packages.values() + [config, ctx.file._config],
        outputs = modules + declarations,
        mnemonic = "TypeScript",
        progress_message = "Checking and compiling %{label}",
    )
    return [DefaultInfo(files = depset(modules)), OutputGroupInfo(declarations = depset(declarations))]

ts_library = rule(
    implementation = _ts_library_impl,
    doc = "Type-checks sources and writes their ES modules to NAME/. The output group `declarations` has their types.",
    attrs = {
        "packages": attr.label_keyed_string_dict(allow_files = [".d.ts"], doc = "Declarations, and the name that each is imported by."),
        "srcs": attr.label_list(mandatory = True, allow_files = [".ts", ".mts"], doc = "Files of one folder."),
        "_config": attr.label(default = ":tsconfig.json", allow_single_file = True),
        "_tsc": attr.label(default = "@npm_tsc//:lib/tsc", allow_single_file = True),
        "_tsc_files": attr.label(default = "@npm_tsc//:files"),
    },
)

def _ts_entry_impl(ctx):
    return [DefaultInfo(files = depset([file for file in ctx.files.library if file.basename == ctx.attr.file]))]

ts_entry = rule(
    implementation = _ts_entry_impl,
    doc = "One module of a ts_library, so that $(execpath) can name it.",
    attrs = {
        "file": attr.string(mandatory = True, doc = "The module's file name."),
        "library": attr.label(mandatory = True, doc = "The ts_library."),
    },
)
