import gg

rows = [f"{path}: {len(gg.files.read_bytes(path).splitlines())} lines" for path in gg.files.glob("*.sh")]
gg.views.open_text("scripts", "\n".join(rows))
