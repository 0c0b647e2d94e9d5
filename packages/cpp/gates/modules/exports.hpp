#include <string>

/// A place on a grid.
struct Point {
  int x;
  int y;
};

/// How far along a line something lies.
struct Span {
  int length;
};

/// The widest that a grid may be.
inline constexpr int limit = 80;

/// Measures the way from the corner to a point.
Span measure(const Point& point) {
  const std::string decoy = "int hidden() { return 1; }";
  return Span{point.x + point.y};
}
