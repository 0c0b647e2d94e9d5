import gg

gg.views.open_text("loaded", "MARKER")


def marker() -> str:
    return "MARKER"
