require "gg"

GG::Views.open_text("found", "found:#{"TARGETS".split.map { |name| ENV[name] }.join}")
