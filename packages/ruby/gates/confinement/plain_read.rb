require "gg"

found = "TARGETS".split.map do |path|
  File.read(path)
rescue SystemCallError
  ""
end
GG::Views.open_text("found", "found:#{found.join}")
