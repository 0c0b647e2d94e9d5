at_exit { puts "never" }
exit! 4 ### program_exit "status 4\b"
