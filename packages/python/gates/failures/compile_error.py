print("never runs")
def broken(:  ### program_throw "SyntaxError"
    pass
