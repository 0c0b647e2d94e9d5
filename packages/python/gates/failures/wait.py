import queue

queue.Queue().get(timeout=3600)  ### sandbox_timeout "(?i)time"
