"""Checks and bundles the script of one of the console's areas. //tools/lint lints its sources."""

def _console_script_impl(ctx):
    sources = [ctx.file.entry] + ctx.files.srcs
    roots = depset([file.path.partition("/node_modules/")[0] + "/node_modules" for file in ctx.files.packages]).to_list()
    config = ctx.actions.declare_file(ctx.label.name + ".tsconfig.json")
    checked = ctx.actions.declare_file(ctx.label.name + ".checked")
    up = "../" * (config.dirname.count("/") + 1)
    ctx.actions.write(config, json.encode({
        "extends": up + ctx.file._config.path,
        "files": [up + source.path for source in sources],
        "compilerOptions": {
            "declaration": False,
            "isolatedDeclarations": False,
            "lib": ["es2023", "dom", "dom.iterable"],
            "noEmit": True,
            "allowImportingTsExtensions": True,
            "paths": {"*": [up + root + "/*" for root in roots]} if roots else {},
            "preserveSymlinks": True,
            "skipLibCheck": True,
        },
    }))
    ctx.actions.run_shell(
        command = '"$1" --project "$2" && : >"$3"',
        arguments = [ctx.file._tsc.path, config.path, checked.path],
        inputs = sources + ctx.files.packages + ctx.files._tsc_files + [config, ctx.file._config],
        outputs = [checked],
        mnemonic = "TypeScript",
        progress_message = "Checking %{label}",
    )
    ctx.actions.run(
        executable = ctx.executable._esbuild,
        arguments = [
            ctx.file.entry.path,
            "--bundle",
            "--minify",
            "--format=esm",
            "--target=es2022",
            "--preserve-symlinks",
            "--log-level=warning",
            "--outfile=" + ctx.outputs.out.path,
        ],
        env = {"NODE_PATH": ":".join(roots)},
        inputs = sources + ctx.files.packages + [checked],
        outputs = [ctx.outputs.out],
        mnemonic = "Bundle",
        progress_message = "Bundling %{label}",
    )
    return [DefaultInfo(files = depset([ctx.outputs.out]))]

console_script = rule(
    implementation = _console_script_impl,
    doc = "Type-checks TypeScript against the DOM, and bundles it as one module for a go_library's embedsrcs.",
    attrs = {
        "entry": attr.label(mandatory = True, allow_single_file = [".ts"], doc = "The module that a page loads."),
        "out": attr.output(mandatory = True, doc = "The bundle's file name."),
        "packages": attr.label_list(allow_files = True, doc = "The code and declarations of npm packages, under a node_modules folder."),
        "srcs": attr.label_list(allow_files = [".ts"], doc = "The modules that it imports."),
        "_config": attr.label(default = "//toolchains/typescript:tsconfig.json", allow_single_file = True),
        "_esbuild": attr.label(default = "@com_github_evanw_esbuild//cmd/esbuild", executable = True, cfg = "exec"),
        "_tsc": attr.label(default = "@npm_tsc//:lib/tsc", allow_single_file = True),
        "_tsc_files": attr.label(default = "@npm_tsc//:files"),
    },
)
