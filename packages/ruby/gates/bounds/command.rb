require "gg"

GG::Shell.run("yes")
