import gg

gg.docs.search("edit")
gg.views.open_docs_view("files.edit_file")
gg.views.open_text("test", gg.shell.run("sh test.sh").output)
