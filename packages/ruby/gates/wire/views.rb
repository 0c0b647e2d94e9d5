require "gg"

GG::Files.write_file("view.txt", "one\ntwo\nthree\n")
GG::Views.open_file("view.txt")
GG::Views.open_file("view.txt", offset: 2, limit: 1, max_line_chars: 80)
GG::Views.open_text("total", "12 €")
GG::Views.open_docs_view("files.tree")
GG::Views.close("total")
