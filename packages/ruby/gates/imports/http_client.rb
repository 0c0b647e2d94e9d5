puts "starting"
require "net/http" ### program_throw "use `curl`"
