"""The --arms flag, which picks the arms that gg is built with."""

load(":arms.bzl", "ARMS")

def _arms_flag_impl(ctx):
    chosen = ctx.build_setting_value
    if not chosen:
        fail("--arms is empty. Choose from: " + ", ".join(ARMS))
    for id in chosen:
        if id not in ARMS:
            fail("--arms names %r, which is not an arm. Choose from: %s" % (id, ", ".join(ARMS)))
    return []

_arms_flag = rule(implementation = _arms_flag_impl, build_setting = config.string_list(flag = True))

def arms_flag(name):
    """Declares the flag, and for each arm a setting that holds when it is chosen.

    Args:
      name: The flag.
    """
    _arms_flag(name = name, build_setting_default = ARMS, visibility = ["//packages:__subpackages__"])
    for id in ARMS:
        native.config_setting(name = "with_" + id, flag_values = {name: id}, visibility = ["//visibility:public"])

def for_arms(*templates):
    """A list attribute with each template for each chosen arm.

    Args:
      *templates: Strings in which {id} stands for the arm's id.

    Returns:
      A sum of selects.
    """
    values = []
    for id in ARMS:
        values += select({
            Label(":with_" + id): [template.format(id = id) for template in templates],
            "//conditions:default": [],
        })
    return values
