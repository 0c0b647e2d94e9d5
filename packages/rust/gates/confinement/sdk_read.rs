use gg::{files, views};

fn main() -> Result<(), gg::Failure> {
    let mut found = String::from("found:");
    for target in "TARGETS".split(' ') {
        if let Ok(read) = files::read_file(target, Default::default()) {
            found += read.text().unwrap_or_default();
        }
    }
    views::open_text("found", &found)?;
    Ok(())
}
