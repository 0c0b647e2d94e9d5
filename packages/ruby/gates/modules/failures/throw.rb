def check(count)
  raise ArgumentError, "nothing to mark" if count < 1 ### program_throw "(?s)check.*nothing to mark .ArgumentError.*marker"
end

def marker = check(0)
