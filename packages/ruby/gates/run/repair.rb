require "gg"

GG::Files.edit_file("sum.sh", " - ", " + ")
GG::Session.finish("The test passes.") if GG::Shell.run("sh test.sh").success?
