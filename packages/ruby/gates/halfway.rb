require "gg"

GG::Files.write_file("file", "after")
GG::Views.open_text("marker", "seen")
raise "halfway"
