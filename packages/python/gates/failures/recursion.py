def descend(depth):
    return descend(depth + 1)  ### program_throw "(?s)in descend.*RecursionError"


descend(0)
