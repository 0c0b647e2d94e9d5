import gg

gg.files.write_file("notes/café.txt", "one\ntwo\nthree 🦀\n")
gg.files.read_file("notes/café.txt")
gg.files.read_file("notes/café.txt", offset=2, limit=1)
gg.files.edit_file("notes/café.txt", "two", "2")
gg.files.list_dir("notes")
gg.files.tree()
gg.files.tree("notes", depth=3)
gg.files.search("one")
gg.files.search("t.*e", path="notes", limit=7)
