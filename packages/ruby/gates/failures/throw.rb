def parse(text)
  raise ArgumentError, "no digits in #{text}" ### program_throw "no digits in abc .ArgumentError"
end

parse("abc")
