puts "starting"
def descend(depth) = [depth].map { descend(depth + 1) } ### program_throw "SystemStackError"
descend(0)
