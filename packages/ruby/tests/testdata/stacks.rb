# Each of these saves and restores the interpreter's call stack, and none may use up memory or lose an object.

200_000.times.count do
  raise "again"
rescue RuntimeError
  true
end => 200_000
200_000.times.count { [1, 2].each { break true if _1.odd? } } => 200_000

def nested(depth, &bottom) = depth.zero? ? bottom.call : { depth => "kept #{depth}" }.sum { |_, text| nested(depth - 1, &bottom) + text.size }

20.times { nested(300) { GC.start || 0 } => 2292 }
nested(200) { 2_000.times.sum { catch(:out) { throw :out, 1 } } } => 3492

def walk(depth, out) = depth.zero? ? 5.times { out << "leaf #{_1}" } : ["level #{depth}"].each { |name| walk(depth - 1, out).then { out << name } }

deep = Array.new(3) { Enumerator.new { |out| walk(100, out) } }
Array.new(105) { deep.map(&:next).tap { GC.start if rand < 0.1 } }.then { [_1.first, _1.last] } => [["leaf 0", *], ["level 100", *]]
5_000.times.count { [1, 2].each.tap(&:next).next == 2 && Fiber.new { Fiber.yield 1 }.resume } => 5_000

def endless(depth) = { depth: }.each { endless(depth + 1) }

begin
  endless(0)
rescue SystemStackError
  puts "done"
end
