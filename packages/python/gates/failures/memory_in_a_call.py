import gg

# The bindings trap here, so the interpreter has no chance to give a line.
gg.files.write_file("large.txt", "x" * (20 << 20))  ###? sandbox_out_of_memory "64 MiB"
