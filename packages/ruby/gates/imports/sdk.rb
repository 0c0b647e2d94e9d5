label = "label"
GG::Views.open_text(label, "body") ### program_unknown_name "(?s)uninitialized constant GG.*require .gg."
