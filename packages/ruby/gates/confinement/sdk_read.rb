require "gg"

found = "TARGETS".split.map do |path|
  GG::Files.read_file(path).contents
rescue GG::ApiError
  ""
end
GG::Views.open_text("found", "found:#{found.join}")
