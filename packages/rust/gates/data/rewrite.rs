use gg::{files, views};

fn main() -> Result<(), gg::Failure> {
    for path in files::glob("*", Default::default())? {
        let written = files::read_file(&path, Default::default())
            .and_then(|read| files::write_file(&path, &read.text().unwrap().replace("old", "new")));
        if let Err(error) = written {
            views::open_text(&path, &error.to_string())?;
        }
    }
    Ok(())
}
