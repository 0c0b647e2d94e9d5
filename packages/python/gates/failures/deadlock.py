import queue

# The C library traps here, so the interpreter has no chance to give a line.
queue.Queue().get()  ###? program_throw "deadlock"
