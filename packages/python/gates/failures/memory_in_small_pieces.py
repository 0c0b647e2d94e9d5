chain = None
while True:
    chain = [chain]  ### sandbox_out_of_memory "(?s)64 MiB.*MemoryError"
