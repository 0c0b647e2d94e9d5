File.write("out/settings.ini", File.read("out/settings.ini").sub("retries = 3", "retries = 5"))
puts "TITLE", File.readlines("out/settings.ini").first(4).join
