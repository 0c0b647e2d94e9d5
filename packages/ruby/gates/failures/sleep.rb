puts "resting"
sleep 3600 ### sandbox_timeout "(?i)time"
