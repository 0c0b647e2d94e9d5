require "gg"

GG::Files.edit_file("out/settings.ini", "retries = 3", "retries = 5")
GG::Views.open_text("TITLE", GG::Files.read_file("out/settings.ini", limit: 4).contents)
