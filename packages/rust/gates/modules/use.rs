use gg::views;
IMPORT

fn main() -> Result<(), gg::Failure> {
    views::open_text("marker", &ACCESS())?;
    Ok(())
}
