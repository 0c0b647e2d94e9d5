use gg::views;

fn main() -> Result<(), gg::Failure> {
    let mut found = String::from("found:");
    for target in "TARGETS".split(' ') {
        found += &std::env::var(target).unwrap_or_default();
    }
    found += option_env!("GATE_NOTE").unwrap_or_default();
    found += option_env!("OPENAI_API_KEY").unwrap_or_default();
    views::open_text("found", &found)?;
    Ok(())
}
