require "gg"

GG::Views.open_text("large", "x" * Integer("SIZE"))
