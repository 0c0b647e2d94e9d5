/// A place on a grid.
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// How far along a line something lies.
pub struct Span {
    pub length: i32,
}

/// The widest that a grid may be.
#[allow(non_upper_case_globals)]
pub const limit: i32 = 80;

/// Measures the way from the corner to a point.
pub fn measure(point: &Point) -> Span {
    let _decoy = "} pub fn hidden() -> i32 { 1 }";
    Span { length: point.x + point.y }
}
