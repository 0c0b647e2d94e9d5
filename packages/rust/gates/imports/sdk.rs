fn main() -> Result<(), gg::Failure> {
    views::open_text("note", "text")?; // ### transpile_compile "`views`"
    Ok(())
}
