use gg::views;

fn main() -> Result<(), gg::Failure> {
    views::open_text("large", &"x".repeat(SIZE))?;
    Ok(())
}
