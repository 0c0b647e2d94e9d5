"""The one list of gg's arms. docs/internals/adding-a-language.md says what each must provide."""

ARMS = [
    "cpp",
    "go",
    "javascript",
    "python",
    "ruby",
    "rust",
    "typescript",
]
