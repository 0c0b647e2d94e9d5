import gg

gg.files.write_file("file", "after")
gg.views.open_text("marker", "seen")
raise ValueError("halfway")
