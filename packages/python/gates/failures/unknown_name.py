total = 1
print(totl)  ### program_unknown_name "Did you mean: 'total'"
