require "lib/awkward"

Lib::Awkward.fail ### program_api_error "on fire"
