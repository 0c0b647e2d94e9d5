puts "checking"
abort "the input is empty" ### program_exit "(?s)status 1\b.*the input is empty"
