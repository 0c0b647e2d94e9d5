//! Reads every file of a folder.
use std::fs;

fn main() -> std::io::Result<()> {
    let mut lines = 0;
    for entry in fs::read_dir("notes")? {
        lines += fs::read_to_string(entry?.path())?.lines().count();
    }
    println!("TITLE {lines}");
    Ok(())
}
