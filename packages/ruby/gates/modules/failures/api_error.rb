require "gg"

def marker
  GG::Files.read_file("missing.txt") ### program_api_error "read_file failed with not_found"
end
