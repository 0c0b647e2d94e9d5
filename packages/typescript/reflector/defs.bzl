"""Reflects the SDK that TypeScript and JavaScript share."""

load("//signatures:defs.bzl", "signature_catalogue")

def sdk_catalogue(name, language):
    """The SDK's catalogue, under one arm's id.

    Args:
      name: The target.
      language: The arm's id.
    """
    signature_catalogue(
        name = name,
        srcs = [
            "//packages/javascript/node:library.json",
            "//packages/typescript/sdk:sources",
            "//packages/typescript/sdk:src/index.ts",
        ],
        arguments = [
            "$(execpath //packages/typescript/reflector:main)",
            language,
            "$(execpath //packages/typescript/sdk:src/index.ts)",
            "$(execpath //packages/javascript/node:library.json)",
        ],
        data = [
            "//packages/typescript/reflector",
            "//packages/typescript/reflector:main",
        ],
        language = language,
        reflector = "@conda_node//:env/bin/node",
    )
