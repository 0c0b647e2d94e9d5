require "json"

users = Hash.new { |all, key| all[key] = [] }
JSON.parse(File.read("packages.json")).each do |package|
  package["dependencies"].each { |name, version| users["#{name}@#{version}"] << package["name"] }
end
File.write("out/users.json", JSON.pretty_generate(users.sort.to_h))
report = users.sort.filter_map { |key, names| "#{key}: #{names.join(", ")}" if names.size > 2 }
puts "TITLE", report.join("\n")
