values = []
print(sum(values) / len(values))  ### program_throw "ZeroDivisionError: division by zero"
