def parse(text):
    raise ValueError("no digits in " + text)  ### program_throw "ValueError: no digits in abc"


parse("abc")
