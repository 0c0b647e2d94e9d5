LIMIT = 100

Point = Data.define(:x, :y)

class Span
  attr_reader :length

  def initialize(length)
    @length = length
  end
end

# Measures the way from the corner to a point.
#: (Point) -> Span
def measure(point)
  decoy = <<~TEXT
def hidden() = nil
  TEXT
  Span.new(decoy.empty? ? 0 : clamp(Math.hypot(point.x, point.y)))
end

private

def clamp(length) = [length, LIMIT].min
