require "gg"

def refused
  yield
rescue GG::ApiError
  nil
end

refused { GG::Session.approve }
refused { GG::Session.request_changes(["Add a test.", "Fix the typo."]) }
GG::Session.give_up("There is no disk.")
GG::Session.finish("All done.")
