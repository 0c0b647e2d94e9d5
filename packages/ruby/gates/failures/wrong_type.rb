require "gg"

GG::Views.open_text("total", 12) ### program_throw "body must be a String, not Integer"
