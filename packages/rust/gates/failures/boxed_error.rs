use std::error::Error;

fn count(text: &str) -> Result<u32, Box<dyn Error>> {
    Ok(text.parse()?) // ### program_throw "Error: ParseIntError"
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", count("twelve")?);
    Ok(())
}
