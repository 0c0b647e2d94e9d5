def marker():
    count = 1
    break  ### transpile_syntax "SyntaxError: 'break' outside loop"
