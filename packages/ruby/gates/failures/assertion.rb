total = 1 + 1
total => 3 ### program_throw "NoMatchingPatternError"
