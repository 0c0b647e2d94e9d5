def marker():
    count = 1
    return count +  ### transpile_syntax "SyntaxError: invalid syntax"
