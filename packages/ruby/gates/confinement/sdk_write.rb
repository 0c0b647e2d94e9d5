require "gg"

"TARGETS".split.each do |path|
  GG::Files.write_file(path, "changed")
rescue GG::ApiError
  next
end
