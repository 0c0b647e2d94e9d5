total = 1
puts totl ### program_unknown_name "Did you mean.  total"
