puts "spinning"
[1].cycle.each_slice(2).count ### sandbox_timeout "(?i)time"
