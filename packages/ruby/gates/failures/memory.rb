blocks = []
loop { blocks << ("x" * (1 << 20)) } ### sandbox_out_of_memory "64 MiB"
