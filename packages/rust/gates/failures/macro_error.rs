struct Point;

fn main() {
    assert_eq!(Point, Point); // ### transpile_compile "cannot be applied to type `Point`"
}
