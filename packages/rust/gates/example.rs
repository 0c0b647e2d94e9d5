use gg::*;

fn main() -> Result<(), gg::Failure> {
    EXAMPLE
    Ok(())
}
