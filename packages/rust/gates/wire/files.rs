use gg::files::{self, BytesOptions, EditOptions, GlobOptions, ReadOptions, SearchOptions, TreeOptions};

fn main() -> Result<(), gg::Failure> {
    files::write_file("notes/café.txt", "one\ntwo\nthree 🦀\n")?;
    files::read_file("notes/café.txt", Default::default())?;
    files::read_file_as("notes/café.txt", "utf-8", ReadOptions { offset: Some(2), limit: Some(1) })?;
    files::edit_file("notes/café.txt", "two", "2")?;
    files::list_dir(Some("notes"))?;
    files::tree(Default::default())?;
    files::tree(TreeOptions { path: Some("notes"), depth: Some(3) })?;
    files::search("one", Default::default())?;
    files::search("t.*e", SearchOptions { path: Some("notes"), limit: Some(7) })?;
    files::write_file_as("old.txt", "é é", "latin1")?;
    files::edit_file_with("old.txt", "é", "è", EditOptions { replace_all: true, encoding: Some("latin1") })?;
    files::write_bytes("data.bin", &[0, 255, 254, 128])?;
    files::read_bytes("data.bin", Default::default())?;
    files::read_bytes("data.bin", BytesOptions { offset: Some(5_000_000_000), limit: Some(3) })?;
    files::glob("*.bin", Default::default())?;
    files::glob("*.txt", GlobOptions { path: Some("notes"), skip_ignored: true })?;
    files::stat("data.bin")?;
    files::set_mode("data.bin", 0o750)?;
    files::make_dir("spare")?;
    files::copy("data.bin", "spare/a", false)?;
    files::copy("old.txt", "spare/a", true)?;
    files::move_path("spare/a", "spare/b", false)?;
    files::move_path("old.txt", "spare/b", true)?;
    files::remove("data.bin", false)?;
    files::remove("spare", true)?;
    Ok(())
}
