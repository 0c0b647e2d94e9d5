"""Guest bindings, generated from a WIT world."""

# What each generator writes, after the world's name.
_SUFFIXES = {
    "c": [".c", ".h", "_component_type.o"],
    "rust": [".rs"],
}

def _generate_impl(ctx):
    args = ctx.actions.args()
    args.add(ctx.attr.generator)
    args.add_all([file.dirname for file in ctx.files.wit_packages if not file.dirname.endswith("/deps")])
    args.add_all([ctx.file.wit, "--world", ctx.attr.world, "--out-dir", ctx.outputs.outs[0].dirname])
    args.add_all(ctx.attr.flags)
    ctx.actions.run(
        executable = ctx.executable._wit_bindgen,
        arguments = [args],
        inputs = [ctx.file.wit] + ctx.files.wit_packages,
        outputs = ctx.outputs.outs,
        mnemonic = "WitBindgen",
        progress_message = "Generating %s bindings for %%{label}" % ctx.attr.generator,
    )

_generate = rule(
    implementation = _generate_impl,
    attrs = {
        "flags": attr.string_list(),
        "generator": attr.string(),
        "outs": attr.output_list(),
        "wit": attr.label(allow_single_file = [".wit"]),
        "wit_packages": attr.label(allow_files = True),
        "world": attr.string(),
        "_wit_bindgen": attr.label(default = "//toolchains/wit_bindgen", executable = True, cfg = "exec"),
    },
)

def wit_bindings(name, generator, wit = "//wit:gg-sandbox.wit", world = "guest", flags = [], **kwargs):
    """Runs wit-bindgen. Each output also has a label of its own, such as `:guest.h`.

    Args:
      name: The target that holds every output.
      generator: `c` writes WORLD.c, WORLD.h and WORLD_component_type.o; `rust` writes WORLD.rs.
      wit: The WIT file.
      world: The world to bind.
      flags: More flags for the generator.
      **kwargs: Common attributes, such as visibility, and `wit_packages`: the files of a WIT folder that the world uses.
    """
    _generate(
        name = name,
        flags = flags,
        generator = generator,
        outs = [world.rpartition("/")[2].replace("-", "_") + suffix for suffix in _SUFFIXES[generator]],
        wit = wit,
        world = world,
        **kwargs
    )
