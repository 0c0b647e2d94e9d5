"""Parses WIT."""

def parsed_wit(name, src, **kwargs):
    """Writes NAME.json, which //wit:wit reads.

    Args:
      name: The target.
      src: A WIT file.
      **kwargs: Common attributes.
    """
    native.genrule(
        name = name,
        srcs = [src],
        outs = [name + ".json"],
        cmd = "$(execpath //toolchains/wasm_tools) component wit --json $< > $@",
        tools = ["//toolchains/wasm_tools"],
        **kwargs
    )
