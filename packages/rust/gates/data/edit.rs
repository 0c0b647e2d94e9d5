use gg::files;

fn main() -> Result<(), gg::Failure> {
    for i in 0..100 {
        files::edit_file("shared.txt", &format!("<NAME {i}>"), &format!("[NAME {i}]"))?;
    }
    Ok(())
}
