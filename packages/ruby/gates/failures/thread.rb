puts "starting"
Thread.new { 1 } ### program_throw "one thread"
