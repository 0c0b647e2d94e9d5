use gg::memories;

fn main() -> Result<(), gg::Failure> {
    let usage = memories::create_memory("menu", "Drinks", "Tea.", Default::default())?;
    assert_eq!((usage.index_chars, usage.max_index_chars), (Some(15), Some(700)));
    assert_eq!((usage.max_count, usage.max_total_chars), (None, None));
    Ok(())
}
