puts "starting"
def descend(depth) = [depth].each { descend(depth + 1) } ### program_throw "SystemStackError"
Fiber.new { descend(0) }.resume
