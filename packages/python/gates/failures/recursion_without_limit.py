import functools
import sys

sys.setrecursionlimit(10**6)


@functools.cache
def descend(depth):
    return descend(depth + 1)  ### program_throw "(?s)in descend.*RecursionError"


descend(0)
