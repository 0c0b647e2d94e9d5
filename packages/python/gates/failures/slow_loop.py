values = list(range(10_000))
while True: sorted(values, key=abs)  ### sandbox_timeout "(?i)time"
