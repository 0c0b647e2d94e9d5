use gg::views;

fn main() -> Result<(), gg::Failure> {
    let mut found = String::from("found:");
    for target in "TARGETS".split(' ') {
        found += &std::fs::read_to_string(target).unwrap_or_default();
    }
    views::open_text("found", &found)?;
    Ok(())
}
