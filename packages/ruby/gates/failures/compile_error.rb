puts "never runs"
count = ) ### program_throw "syntax error"
