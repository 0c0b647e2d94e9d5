"""A flag that is on unless the command line turns it off."""

on_by_default = rule(implementation = lambda _ctx: [], build_setting = config.bool(flag = True))
