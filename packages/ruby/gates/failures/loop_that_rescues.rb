puts "spinning"
loop { begin; nil while true; rescue Exception; retry; end } ### sandbox_timeout "(?i)time"
