import gg

total = 0
for entry in gg.files.list_dir("small"):
    file = gg.files.read_file(f"small/{entry.name}")
    assert isinstance(file, gg.files.TextRead)
    total += len(file.contents)
assert total == 2000 * 1000
