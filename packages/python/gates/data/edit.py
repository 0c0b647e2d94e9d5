import gg

for i in range(100):
    gg.files.edit_file("shared.txt", f"<NAME {i}>", f"[NAME {i}]")
