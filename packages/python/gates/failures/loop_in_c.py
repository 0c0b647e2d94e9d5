import itertools

sum(itertools.count())  ###? sandbox_timeout "(?i)time"
