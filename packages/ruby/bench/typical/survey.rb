require "gg"

rows = GG::Files.list_dir("src").map { |entry| [entry.name, GG::Files.read_file("src/#{entry.name}").contents] }
report = rows.sort_by { |name, text| [-text.size, name] }.map { |name, text| format("%-16s%6d%8.1f KiB", name, text.count("\n"), text.size / 1024.0) }
GG::Views.open_text("TITLE", report.join("\n"))
