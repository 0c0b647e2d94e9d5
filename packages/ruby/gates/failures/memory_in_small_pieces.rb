pieces = []
loop { pieces << [pieces.size.to_s] } ### sandbox_out_of_memory "64 MiB"
