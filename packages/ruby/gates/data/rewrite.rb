require "gg"

GG::Files.glob("*").each do |path|
  GG::Files.write_file(path, GG::Files.read_file(path).contents.gsub("old", "new"))
rescue GG::ApiError => e
  GG::Views.open_text(path, e.message)
end
