requests = File.read("server.log").scan(%r{(GET|POST) (/[a-z]+)\S* (\d{3}) (\d+)ms})
report = requests.group_by { |verb, path| "#{verb} #{path}" }.sort.map do |route, its|
  took = its.map { |request| request[3].to_i }.sort
  "#{route}: #{took.size} requests, #{its.count { |request| request[2].to_i >= 500 }} failed, median #{took[took.size / 2]} ms"
end
puts "TITLE", report.join("\n")
