require "gg"

100.times { |i| GG::Files.edit_file("shared.txt", "<NAME #{i}>", "[NAME #{i}]") }
