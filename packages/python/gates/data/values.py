import gg

matches = gg.files.search("hit")
counted = gg.shell.run("seq 1 10000").output.count("\n")
upper = gg.shell.run("tr a-z A-Z; printf e >&2", stdin="abc")
gg.files.write_bytes("out.bin", gg.files.read_bytes("in.bin"))
stat = gg.files.stat("link")
gg.views.open_text("search", f"{len(matches)} {len(gg.files.search('hit', limit=1000))} {len(matches[0].text)}")
gg.views.open_text("shell", f"{counted} {upper.stdout} {upper.stderr}")
gg.views.open_text("stat", f"{stat.size} {stat.mode:o} {stat.modified:.1f} {stat.link_target}")
