# Sieves for primes, finds an edit distance, and sorts and counts numbers.

SIZE = 150_000
LENGTH = 600

start = Process.clock_gettime(Process::CLOCK_MONOTONIC)
composite = Array.new(10 * SIZE, false)
primes = (2...composite.size).count do |i|
  next false if composite[i]

  (2 * i).step(composite.size - 1, i) { |multiple| composite[multiple] = true }
end

seed = 1
numbers = Array.new(SIZE) { seed = seed * 48_271 % 2_147_483_647 }

row = (0..LENGTH).to_a
(1..LENGTH).each do |i|
  diagonal = row[0]
  row[0] = i
  (1..LENGTH).each do |j|
    changed = diagonal + (numbers[i] % 4 == numbers[LENGTH + j] % 4 ? 0 : 1)
    diagonal = row[j]
    row[j] = [changed, row[j] + 1, row[j - 1] + 1].min
  end
end

counts = numbers.map { |number| number % 50_000 }.tally
puts [primes, row[LENGTH], counts.values.max, numbers.sort[SIZE / 2]].join(" ")
puts (Process.clock_gettime(Process::CLOCK_MONOTONIC) - start) * 1000
