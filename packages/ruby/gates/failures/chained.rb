begin
  Integer("x")
rescue ArgumentError
  raise "no number" ### program_throw "(?s)no number.*Caused by program.rb:2.*invalid value"
end
