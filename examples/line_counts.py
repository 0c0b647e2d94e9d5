import gg

rows = [f"{path}: {gg.files.read_file(path).total_lines} lines" for path in gg.files.glob("*.sh")]
gg.views.open_text("scripts", "\n".join(rows))
