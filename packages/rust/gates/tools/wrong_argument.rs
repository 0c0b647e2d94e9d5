extern crate awkward;

fn main() -> Result<(), gg::Failure> {
    awkward::get_sum_2(1.5, "two", None)?; // ### transpile_compile "(?s)E0308.*expected `i64`"
    Ok(())
}
