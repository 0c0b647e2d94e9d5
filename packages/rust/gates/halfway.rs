use gg::{files, views};

fn main() -> Result<(), gg::Failure> {
    files::write_file("file", "after")?;
    views::open_text("marker", "seen")?;
    Err("halfway".into())
}
