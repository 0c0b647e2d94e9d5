require "gg"

GG::Views.open_text("loaded", "MARKER")

def marker() = "MARKER"
