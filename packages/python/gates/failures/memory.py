blocks = []
while True:
    blocks.append(bytearray(1 << 20))  ### sandbox_out_of_memory "(?s)64 MiB.*MemoryError"
