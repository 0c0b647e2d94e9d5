places = Dir.children("src").sort.flat_map do |name|
  File.foreach("src/#{name}").with_index(1).filter_map { |line, number| [line[/TODO\((.*?)\)/, 1].to_s, "src/#{name}:#{number}"] if line.include?("TODO") }
end
report = places.group_by(&:first).sort.map { |topic, found| "#{topic} (#{found.size}): #{found.map(&:last).join(" ")}" }
puts "TITLE", report.join("\n")
