import gg

gg.files.cat("notes.md")  ### program_unknown_name "gg.files has: .*read_file, write_file"
