require "gg"

def load_notes
  GG::Files.read_file("missing.txt") ### program_api_error "read_file failed with not_found.*GG::ApiError"
end

load_notes
