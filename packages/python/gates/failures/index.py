values = [1, 2, 3]
print(values[3])  ### program_throw "IndexError: list index out of range"
