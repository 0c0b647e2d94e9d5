"""Repository rules that fetch a pinned tool by package name and refuse a wrong checksum."""

load("//toolchains/cargo:crate.bzl", _crate = "crate")
load("//toolchains/conda:conda_env.bzl", _conda_env = "conda_env")
load("//toolchains/npm:npm_package.bzl", _npm_package = "npm_package")
load("//toolchains/npm:npm_tree.bzl", _npm_tree = "npm_tree")

conda_env = _conda_env
crate = _crate
npm_package = _npm_package
npm_tree = _npm_tree
