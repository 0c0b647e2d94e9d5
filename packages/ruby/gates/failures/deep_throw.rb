def descend(depth)
  raise "at the bottom" if depth.zero? ### program_throw "at the bottom .RuntimeError"

  [1].each { descend(depth - 1) }
end

descend(300)
