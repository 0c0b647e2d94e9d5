values = []
puts values.sum / values.size ### program_throw "divided by 0 .ZeroDivisionError"
