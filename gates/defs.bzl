"""Declares a gate."""

load("@rules_go//go:def.bzl", "go_test")
load("//packages:selection.bzl", "for_arms")

def gate(name, srcs = [], deps = [], data = [], **kwargs):
    """A test of NAME_test.go, with every arm's programs at hand.

    Args:
      name: The gate.
      srcs: Further files of tests.
      deps: Libraries beyond those that every gate uses.
      data: Files beyond the arms' own.
      **kwargs: As for go_test.
    """
    go_test(
        name = name,
        srcs = [name + "_test.go"] + srcs,
        data = data + for_arms("//packages/{id}:gate_programs"),
        deps = deps + [
            ":gates",
            "//go/internal/language",
            "//go/internal/sandbox",
            "@com_github_stretchr_testify//assert",
            "@com_github_stretchr_testify//require",
        ],
        **kwargs
    )
