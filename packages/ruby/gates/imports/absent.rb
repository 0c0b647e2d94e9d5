puts "starting"
require "nokogiri" ### program_throw "(?s)cannot load such file -- nokogiri.*Available libraries"
