"""Rules that compile WebAssembly to machine code at build time, for a baseline CPU."""

def _precompiled(kind, doc):
    def implementation(ctx):
        out = ctx.actions.declare_file(ctx.label.name + ".cwasm")
        ctx.actions.run(
            executable = ctx.executable._tool,
            arguments = [kind, ctx.file.src.path, out.path],
            inputs = [ctx.file.src],
            outputs = [out],
            mnemonic = "Precompile",
            progress_message = "Compiling %{input} to machine code",
        )
        return [DefaultInfo(files = depset([out]), runfiles = ctx.runfiles([out]))]

    return rule(
        implementation = implementation,
        doc = doc,
        attrs = {
            "src": attr.label(allow_single_file = True, mandatory = True, doc = "The WebAssembly binary."),
            # The target configuration: the tool must be the very wasmtime that will load its output.
            "_tool": attr.label(default = "//tools/precompile", executable = True, cfg = "target"),
        },
    )

precompiled_module = _precompiled("module", "Compiles a core module to NAME.cwasm.")
precompiled_component = _precompiled("component", "Compiles a prebuilt guest to NAME.cwasm, for language.Guest.Path.")
