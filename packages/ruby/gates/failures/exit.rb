puts "leaving"
exit 3 ### program_exit "status 3\b"
