use gg::views;

fn main() -> Result<(), gg::Failure> {
    views::open_text("found", include_str!("TARGETS"))?;
    Ok(())
}
