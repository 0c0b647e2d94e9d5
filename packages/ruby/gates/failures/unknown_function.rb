require "gg"

GG::Files.cat("notes.md") ### program_unknown_name "GG::Files has: .*read_file"
