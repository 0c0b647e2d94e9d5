require "gg"

GG::Docs.search("edit")
GG::Views.open_docs_view("files.edit_file")
GG::Views.open_text("test", GG::Shell.run("sh test.sh").output)
