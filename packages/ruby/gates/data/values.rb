require "gg"

matches = GG::Files.search("hit")
counted = GG::Shell.run("seq 1 10000").output.count("\n")
upper = GG::Shell.run("tr a-z A-Z; printf e >&2", stdin: "abc")
GG::Files.write_bytes("out.bin", GG::Files.read_bytes("in.bin"))
stat = GG::Files.stat("link")
GG::Views.open_text("search", "#{matches.size} #{GG::Files.search("hit", limit: 1000).size} #{matches.first.text.size}")
GG::Views.open_text("shell", "#{counted} #{upper.stdout} #{upper.stderr}")
GG::Views.open_text("stat", format("%d %o %.1f %s", stat.size, stat.mode, stat.modified, stat.link_target))
