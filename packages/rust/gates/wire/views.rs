use gg::files;
use gg::views::{self, FileOptions};

fn main() -> Result<(), gg::Failure> {
    files::write_file("view.txt", "one\ntwo\nthree\n")?;
    views::open_file("view.txt", Default::default())?;
    views::open_file("view.txt", FileOptions { offset: Some(2), limit: Some(1), max_line_chars: Some(80) })?;
    views::open_text("total", "12 €")?;
    views::open_docs_view("files.tree")?;
    views::close("total")?;
    Ok(())
}
