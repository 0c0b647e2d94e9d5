IMPORT

ACCESS()
GG::Views.open_text("leak", "leak") ### program_unknown_name "uninitialized constant GG"
