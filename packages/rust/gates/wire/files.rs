use gg::files::{self, ReadOptions, SearchOptions, TreeOptions};

fn main() -> Result<(), gg::Failure> {
    files::write_file("notes/café.txt", "one\ntwo\nthree 🦀\n")?;
    files::read_file("notes/café.txt", Default::default())?;
    files::read_file("notes/café.txt", ReadOptions { offset: Some(2), limit: Some(1) })?;
    files::edit_file("notes/café.txt", "two", "2")?;
    files::list_dir(Some("notes"))?;
    files::tree(Default::default())?;
    files::tree(TreeOptions { path: Some("notes"), depth: Some(3) })?;
    files::search("one", Default::default())?;
    files::search("t.*e", SearchOptions { path: Some("notes"), limit: Some(7) })?;
    Ok(())
}
