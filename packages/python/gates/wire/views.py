import gg

gg.files.write_file("view.txt", "one\ntwo\nthree\n")
gg.views.open_file("view.txt")
gg.views.open_file("view.txt", offset=2, limit=1, max_line_chars=80)
gg.views.open_text("total", "12 €")
gg.views.open_docs_view("files.tree")
gg.views.close("total")
