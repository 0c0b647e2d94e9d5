require "gg"

def refused
  yield
rescue GG::ApiError
  nil
end

GG::Skills.read_skill("review")
refused { GG::Skills.read_skill("absent") }
