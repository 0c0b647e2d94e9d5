require "gg"

places = GG::Files.search("TODO", path: "src", limit: 200).map { |match| [match.text[/TODO\((.*?)\)/, 1].to_s, "#{match.path}:#{match.line}"] }
report = places.group_by(&:first).sort.map { |topic, found| "#{topic} (#{found.size}): #{found.map(&:last).join(" ")}" }
GG::Views.open_text("TITLE", report.join("\n"))
