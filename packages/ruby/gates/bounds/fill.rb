File.open("/tmp/large", "wb") do |file|
  loop { file.write("\0" * (1 << 20)) }
end
