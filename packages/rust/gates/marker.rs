use gg::views;

fn main() -> Result<(), gg::Failure> {
    views::open_text("marker", "MARKER")?;
    Ok(())
}
