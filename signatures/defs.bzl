"""The rule that reflects an arm's catalogue from its SDK. See docs/internals/catalogue.md."""

def _signature_catalogue_impl(ctx):
    out = ctx.actions.declare_file(ctx.attr.language + ".signatures.json")
    targets = ctx.attr.srcs + ctx.attr.data
    args = ctx.actions.args()
    args.add_all([ctx.attr.language, out, ctx.executable.reflector])
    args.add_all([ctx.expand_location(argument, targets) for argument in ctx.attr.arguments])
    ctx.actions.run(
        executable = ctx.executable._validator,
        arguments = [args],
        env = {name: ctx.expand_location(value, targets) for name, value in ctx.attr.env.items()},
        inputs = ctx.files.srcs + ctx.files.data,
        tools = [ctx.executable.reflector],
        outputs = [out],
        mnemonic = "SignatureCatalogue",
        progress_message = "Reflecting the catalogue of %s" % ctx.attr.language,
    )
    return [DefaultInfo(files = depset([out]))]

signature_catalogue = rule(
    implementation = _signature_catalogue_impl,
    doc = "Runs a reflector, validates what it prints, and writes LANGUAGE.signatures.json.",
    attrs = {
        "arguments": attr.string_list(doc = "The reflector's arguments. $(execpath) expands for srcs and data."),
        "data": attr.label_list(allow_files = True, doc = "Whatever else the reflector needs, such as a compiler."),
        "env": attr.string_dict(doc = "The reflector's whole environment, expanded as the arguments are."),
        "language": attr.string(mandatory = True, doc = "The arm's id."),
        "reflector": attr.label(
            mandatory = True,
            allow_files = True,
            executable = True,
            cfg = "exec",
            doc = "A program, or the interpreter of one, that prints the catalogue.",
        ),
        "srcs": attr.label_list(mandatory = True, allow_files = True, doc = "The SDK's sources and the library set."),
        "_validator": attr.label(default = "//signatures/validator", executable = True, cfg = "exec"),
    },
)
