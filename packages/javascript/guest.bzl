"""The steps between the guest's sources and its component."""

def _guest_tables_impl(ctx):
    out = ctx.actions.declare_file(ctx.label.name + ".c")
    args = ctx.actions.args()
    args.add_all([ctx.file._wit, ctx.file.header, out])
    args.add_all(ctx.files.sdk, format_each = "sdk=%s")
    args.add_all(ctx.files.intl, format_each = "intl=%s")
    args.add_all(ctx.files.runtime, format_each = "runtime=%s")
    ctx.actions.run(
        executable = ctx.executable._generator,
        arguments = [args],
        inputs = [ctx.file._wit, ctx.file.header] + ctx.files.sdk + ctx.files.intl + ctx.files.runtime,
        outputs = [out],
        mnemonic = "JavaScriptTables",
    )
    return DefaultInfo(files = depset([out]))

guest_tables = rule(
    implementation = _guest_tables_impl,
    doc = "Writes NAME.c, which describes the host's functions and holds the built-in modules.",
    attrs = {
        "header": attr.label(allow_single_file = [".h"], doc = "wit-bindgen's, made with --no-sig-flattening."),
        "intl": attr.label(allow_files = True, doc = "The modules that make Intl."),
        "runtime": attr.label_list(allow_files = True, doc = "The modules that make the globals and run a program."),
        "sdk": attr.label(allow_files = True, doc = "The SDK's modules, all in one folder."),
        "_generator": attr.label(default = "//packages/javascript/generator", executable = True, cfg = "target"),
        "_wit": attr.label(default = "//wit:parsed", allow_single_file = True),
    },
)

def _snapshot_component_impl(ctx):
    snapshot = ctx.actions.declare_file(ctx.label.name + ".core.wasm")
    ctx.actions.run(
        executable = ctx.file._wizer,
        # WASI is there for the message of a module that fails to load.
        arguments = ["--allow-wasi", "--init-func", ctx.attr.initializer, "-o", snapshot.path, ctx.file.src.path],
        inputs = [ctx.file.src],
        outputs = [snapshot],
        mnemonic = "Snapshot",
    )
    out = ctx.actions.declare_file(ctx.label.name + ".wasm")
    ctx.actions.run(
        executable = ctx.executable._componentize,
        arguments = [snapshot.path, out.path],
        inputs = [snapshot],
        outputs = [out],
        mnemonic = "Componentize",
    )
    return DefaultInfo(files = depset([out]))

snapshot_component = rule(
    implementation = _snapshot_component_impl,
    doc = "Makes NAME.wasm, a component that starts with the memory that a core module's initializer leaves.",
    attrs = {
        "initializer": attr.string(mandatory = True, doc = "The export to call."),
        "src": attr.label(allow_single_file = [".wasm"]),
        # The target configuration, so that wasmtime and the componentizer are not built a second time.
        "_componentize": attr.label(default = "//tools/componentize", executable = True, cfg = "target"),
        "_wizer": attr.label(default = "@npm_wizer//:wizer", allow_single_file = True),
    },
)
