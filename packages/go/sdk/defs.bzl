"""Puts guest code before the linters, which run wherever rules_go compiles. Nothing links what these targets build."""

load("@rules_go//go:def.bzl", "go_library")

# Each public package of the SDK, with the others that it imports.
PACKAGES = {
    "board": ["core", "wire"],
    "context": ["wire"],
    "core": [],
    "delegation": ["wire"],
    "docs": ["wire"],
    "files": ["wire"],
    "memories": ["wire"],
    "programs": ["wire"],
    "session": ["wire"],
    "shell": ["wire"],
    "skills": ["wire"],
    "tasks": ["core", "wire"],
    "toolcall": ["core", "wire"],
    "views": ["files", "wire"],
}

def linted_programs(name, programs):
    """Declares a library for each program.

    Args:
      name: The prefix of the targets.
      programs: Files that are each a package main.
    """
    for program in programs:
        stem = program.removesuffix(".go")
        go_library(
            name = "%s_%s" % (name, stem.replace("/", "_")),
            testonly = True,
            srcs = [program],
            importpath = stem,
            deps = ["//packages/go/sdk:" + package for package in PACKAGES],
        )
