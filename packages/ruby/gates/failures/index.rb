values = [1, 2, 3]
puts values.fetch(3) ### program_throw "index 3 outside of array bounds"
