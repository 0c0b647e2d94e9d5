total = 1 + 1
assert total == 3, total  ### program_throw "AssertionError: 2"
