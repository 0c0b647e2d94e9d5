use gg::context;

fn main() -> Result<(), gg::Failure> {
    context::evict_file_view(None)?;
    context::evict_file_view(Some("view.txt"))?;
    context::archive_thread(&[1..=3, 5..=8])?;
    context::search_archive("error")?;
    context::compact("Half done.", &[])?;
    context::compact("Nearly done.", &["a.txt", "b.txt"])?;
    Ok(())
}
