require "gg"

def refused
  yield
rescue GG::ApiError
  nil
end

GG::Programs.history
refused { GG::Programs.get("zz99") }
GG::Programs.rerun("the next program")
