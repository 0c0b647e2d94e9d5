puts "spinning"
nil while true ### sandbox_timeout "(?i)time"
