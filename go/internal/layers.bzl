"""The layers of gg's Go code. A package may import its own layer and those before it, and the build refuses anything else."""

LAYERS = [
    "base",
    "text",
    "operation",
    "launch",
    "wasm",
    "model",
    "config",
    "language",
    "arms",
    "registry",
    "workspace",
    "sdk",
    "outside",
    "sandbox",
    "executor",
    "record",
    "provider",
    "agent",
    # The public package, //go/gg, stands here.
    "study",
    "ui",
]

def layer_groups(name):
    """Declares NAME_LAYER for each layer: all that may import it. That is the default visibility of the layer's packages.

    Args:
      name: What the groups' names start with.
    """
    for i, layer in enumerate(LAYERS):
        below = ["//go/internal/%s/..." % lower for lower in LAYERS[:i]]
        if i >= LAYERS.index("study"):
            below.append("//go/gg/...")
        native.package_group(name = name + "_" + layer, packages = ["//..."] + ["-" + package for package in below])
