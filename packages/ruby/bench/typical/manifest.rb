require "gg"
require "json"

users = Hash.new { |all, key| all[key] = [] }
JSON.parse(GG::Files.read_file("packages.json").contents).each do |package|
  package["dependencies"].each { |name, version| users["#{name}@#{version}"] << package["name"] }
end
GG::Files.write_file("out/users.json", JSON.pretty_generate(users.sort.to_h))
report = users.sort.filter_map { |key, names| "#{key}: #{names.join(", ")}" if names.size > 2 }
GG::Views.open_text("TITLE", report.join("\n"))
