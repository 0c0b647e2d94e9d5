ending = "ENDING"
puts "first line"
warn "complaint"
print "last words"
case ending
when "throw" then raise "boom"
when "exit" then exit 3
when "sleep" then sleep 600
when "loop" then loop { ending.size }
end
