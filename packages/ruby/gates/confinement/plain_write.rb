"TARGETS".split.each do |path|
  File.write(path, "changed")
rescue SystemCallError
  next
end
