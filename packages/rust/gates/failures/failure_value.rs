fn main() -> Result<(), gg::Failure> {
    let text = "twelve";
    let count: u32 = text.parse()?; // ### program_throw "(?i)invalid ?digit"
    println!("{count}");
    Ok(())
}
