"""Makes a guest of ruby.wasm, which cannot be linked again."""

load("//toolchains/wasi_sdk:defs.bzl", "WASI_SDK_ATTR")

# The bundled gems that the package leaves out. Only those in plain Ruby can be added.
GEMS = ["base64", "csv", "matrix", "minitest", "observer", "prime", "rexml"]

_FEATURES = ["bulk-memory", "multivalue", "mutable-globals", "nontrapping-float-to-int", "reference-types", "sign-ext"]

# wizer follows no link. The three folders are embedded, under the names that the shell knows them by.
_SNAPSHOT = """
set -eu
wizer=$1 core=$2 out=$3 ruby=$4 package=$5 functions=$6
shift 6
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cp -RL "$package/sdk" "$package/shell" "$stage"
cp -L "$functions" "$stage/shell/gg_shell"
mkdir "$stage/gems"
for gem; do cp -RL "${ruby%/bin/ruby}"/lib/ruby/gems/*/gems/"$gem"-[0-9]*/lib/. "$stage/gems"; done
env -i "$wizer" --allow-wasi --init-func boot -o "$out" "$core" \\
  --mapdir "/gg_gems::$stage/gems" --mapdir "/gg_sdk::$stage/sdk" --mapdir "/gg_shell::$stage/shell"
"""

def _ruby_component_impl(ctx):
    def file(name):
        return ctx.actions.declare_file("%s.steps/%s" % (ctx.label.name, name))

    def run(tool, arguments, outputs, more = []):
        inputs = [each for each in arguments if type(each) == "File" and each not in outputs]
        ctx.actions.run(
            executable = tool,
            arguments = [ctx.actions.args().add_all(arguments)],
            inputs = inputs + more,
            outputs = outputs,
            mnemonic = "RubyGuest",
            progress_message = "Making %{output}",
        )

    glue, opened, stubs, merged, core, snapshot, typed = [
        file(name)
        for name in ("glue.wasm", "opened.wasm", "stubs.wat", "merged.wasm", "core.wasm", "snapshot.wasm", "typed.wasm")
    ]
    out = ctx.actions.declare_file(ctx.label.name + ".wasm")

    # With no C library: whatever is left undefined is Ruby's.
    link = ["--no-entry", "--allow-undefined", "--import-memory", "--import-table", "--table-base=10000", "--stack-first", "-zstack-size=131072"]
    run(ctx.file._sdk.path + "/bin/wasm-ld", link + ["--strip-all", "--keep-section=name", "-o", glue] + ctx.files.glue, [glue], [ctx.file._sdk])
    run(ctx.executable._builder, ["open", ctx.file._ruby_wasm, glue, opened, stubs], [opened, stubs])
    merge = ["--no-validation", "--debuginfo"] + ["--enable-" + feature for feature in _FEATURES]
    run(ctx.file._merge, merge + [opened, "env", glue, "glue", stubs, "stubs", "-o", merged], [merged], ctx.files._merge_files)
    run(ctx.executable._builder, ["close", merged, core], [core])

    package = ctx.files.sdk[0].path.rpartition("/sdk/")[0]
    ctx.actions.run_shell(
        command = _SNAPSHOT,
        arguments = [ctx.actions.args().add_all([ctx.file._wizer, core, snapshot, ctx.file._ruby, package, ctx.file.functions] + GEMS)],
        inputs = [ctx.file._wizer, core, ctx.file.functions] + ctx.files.sdk + ctx.files.shell + ctx.files._ruby_files,
        outputs = [snapshot],
        mnemonic = "Snapshot",
        use_default_shell_env = True,
    )
    run(ctx.executable._wasm_tools, ["component", "embed", ctx.file._wit, snapshot, "-o", typed], [typed])
    run(ctx.executable._componentize, [typed, out], [out])
    return DefaultInfo(files = depset([out]))

ruby_component = rule(
    implementation = _ruby_component_impl,
    doc = "Makes NAME.wasm: Ruby and the glue, merged, started, snapshotted and wrapped as a component.",
    attrs = {
        "functions": attr.label(allow_single_file = [".rb"], doc = "The generated description of the WIT's functions."),
        "glue": attr.label(doc = "A wasm_library that is always linked."),
        "sdk": attr.label_list(allow_files = True),
        "shell": attr.label_list(allow_files = True),
        # The target configuration, so that Go's library, wasmtime and the componentizer are not built a second time.
        "_builder": attr.label(default = "//packages/ruby/builder", executable = True, cfg = "target"),
        "_componentize": attr.label(default = "//tools/componentize", executable = True, cfg = "target"),
        "_merge": attr.label(default = "@conda_binaryen//:env/bin/wasm-merge", allow_single_file = True),
        "_merge_files": attr.label(default = "@conda_binaryen//:files"),
        "_ruby": attr.label(default = "@conda_ruby//:env/bin/ruby", allow_single_file = True),
        "_ruby_files": attr.label(default = "@conda_ruby//:files"),
        # Only this build names its functions.
        "_ruby_wasm": attr.label(default = "@npm_ruby//:dist/ruby.debug+stdlib.wasm", allow_single_file = True),
        "_sdk": WASI_SDK_ATTR,
        "_wasm_tools": attr.label(default = "//toolchains/wasm_tools", executable = True, cfg = "exec"),
        "_wit": attr.label(default = "//wit:gg-sandbox.wit", allow_single_file = True),
        "_wizer": attr.label(default = "@npm_wizer//:wizer", allow_single_file = True),
    },
)
