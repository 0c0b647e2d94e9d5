"""Turns the lists of checks into nogo's dependencies."""

load("@rules_go//go:def.bzl", "go_library")
load(":checks.bzl", "STATICCHECK", "VET")

# nogo wants a package whose Analyzer is the standard type, and staticcheck wraps its own.
_UNWRAP = """\
package {check}

import "honnef.co/go/tools/{family}/{check}"

var Analyzer = {check}.Analyzer
"""

def _words(text):
    return [word for word in text.replace("\n", " ").split(" ") if word]

def analyzers(name):
    """Declares a library for each staticcheck check.

    Args:
      name: The prefix of the targets.

    Returns:
      The labels of every analyzer.
    """
    labels = ["@org_golang_x_tools//go/analysis/passes/" + check for check in _words(VET)]
    for family, checks in STATICCHECK.items():
        for check in _words(checks):
            library = "%s_%s" % (name, check)
            _write(name = library + "_source", out = check + ".go", text = _UNWRAP.format(check = check, family = family))
            go_library(
                name = library,
                srcs = [check + ".go"],
                importpath = "example.com/gg/tools/nogo/" + check,
                tags = ["manual"],
                deps = ["@co_honnef_go_tools//%s/%s" % (family, check)],
            )
            labels.append(":" + library)
    return labels

_write = rule(
    implementation = lambda ctx: ctx.actions.write(ctx.outputs.out, ctx.attr.text),
    attrs = {"out": attr.output(), "text": attr.string()},
)
