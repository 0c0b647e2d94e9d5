import lib

lib.awkward.fail()  ### program_api_error "on fire"
