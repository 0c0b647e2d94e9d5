package grid

// Point is a place on a grid.
type Point struct {
	X, Y int
}

// Span is how far along a line something lies.
type Span struct {
	Length int
}

// Limit is the widest that a grid may be.
const Limit = 80

// Measures the way from the corner to a point.
func Measure(point Point) Span {
	_ = "func hidden() int { return 1 }"
	return Span{point.X + point.Y}
}
