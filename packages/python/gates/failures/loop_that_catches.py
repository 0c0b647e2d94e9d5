while True:
    try:
        while True: pass  ### sandbox_timeout "(?i)time"
    except BaseException:
        continue
