import lib

lib.awkward.get_sum_2(a=1, b="two")  ### program_throw "b must be an int, not str"
