def descend(depth)
  descend(depth + 1) ### program_throw "stack level too deep .SystemStackError"
end

descend(0)
