from time import sleep

sleep(3600)  ### sandbox_timeout "(?i)time"
