require "gg"

GG::Views.open_text("marker", "MARKER")
