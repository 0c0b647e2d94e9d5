require "lib/awkward"

Lib::Awkward.get_sum_2(a: 1, b: "two") ### program_throw "b must be an Integer, not String"
