rows = Dir.children("src").sort.map { |name| [name, File.read("src/#{name}")] }
report = rows.sort_by { |name, text| [-text.size, name] }.map { |name, text| format("%-16s%6d%8.1f KiB", name, text.count("\n"), text.size / 1024.0) }
puts "TITLE", report.join("\n")
