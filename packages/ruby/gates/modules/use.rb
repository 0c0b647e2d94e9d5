require "gg"
IMPORT

GG::Views.open_text("marker", ACCESS())
