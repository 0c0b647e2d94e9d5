values = list(range(50_000))
while True: sorted(values, key=abs)  ### sandbox_timeout "(?i)time"
