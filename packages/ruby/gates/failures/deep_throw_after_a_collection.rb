def descend(depth, kept)
  { key: "value #{depth}" }.each_value { |value| descend(depth - 1, kept + [value]) } if depth.positive?
  GC.start
  raise "#{kept.uniq.size} kept" ### program_throw "300 kept"
end

descend(300, [])
