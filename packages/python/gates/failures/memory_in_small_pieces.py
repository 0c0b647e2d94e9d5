chain = None
while True:
    # With no room left for a traceback, CPython records no line.
    chain = [chain]  ###? sandbox_out_of_memory "(?s)64 MiB.*MemoryError"
