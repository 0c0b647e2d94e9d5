print("spinning")
while True: pass  ### sandbox_timeout "(?i)time"
